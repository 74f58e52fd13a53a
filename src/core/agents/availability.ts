import type { Absence } from './reply';
import type { Agent } from './resolve';

const MINUTE = 60_000;
/** The first and the longest wait, where the agent does not say when to come back. */
const BACK_OFF_MS = { 'usage-limit': [2000, 15 * MINUTE], unavailable: [1000, 5 * MINUTE] } as const;
/** A stand-in has this long to get work done before the first agent is asked again. */
const STAND_IN_MS = 15 * MINUTE;

/** When each agent is worth calling again, after a usage limit or an outage. Times are in epoch milliseconds. */
export class Availability {
  private readonly absent = new Map<Agent, { inARow: number; until: number; replacedUntil: number }>();

  noteAnswer(agent: Agent, now: number): void {
    // A call that began before another job's was turned away says nothing new.
    if (this.backAt(agent) <= now) this.absent.delete(agent);
  }

  noteAbsence(agent: Agent, absence: Absence, now: number): void {
    const stated =
      absence.kind === 'usage-limit' && (absence.resetsAt ?? 0) > now ? absence.resetsAt : undefined;
    // Parallel jobs that meet the same outage count once.
    if (stated === undefined && this.backAt(agent) > now) return;
    const inARow = this.absent.get(agent)?.inARow ?? 0;
    const [first, longest] = BACK_OFF_MS[absence.kind];
    const until = stated ?? now + Math.min(first * 2 ** inARow, longest);
    this.absent.set(agent, { inARow: inARow + 1, until, replacedUntil: stated ?? now + STAND_IN_MS });
  }

  /** Whom to call next, and from when. */
  next(agent: Agent, standIn: Agent | undefined, now: number): { agent: Agent; at: number } {
    const own = { agent, at: Math.max(now, this.backAt(agent)) };
    if (!standIn || (this.absent.get(agent)?.replacedUntil ?? 0) <= now) return own;
    const other = { agent: standIn, at: Math.max(now, this.backAt(standIn)) };
    return other.at <= own.at ? other : own;
  }

  private backAt(agent: Agent): number {
    return this.absent.get(agent)?.until ?? 0;
  }
}
