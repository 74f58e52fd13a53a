import { addUsage } from '../agents/usage';
import type { Entry } from '../journal/events';
import type { Activity, RunStatus } from './status';

const WARNINGS_KEPT = 50;

/** A run after one more event. It stays `running` until it ends: whether its process lives is not in the journal. */
export function fold(run: RunStatus | undefined, entry: Entry, dir: string): RunStatus | undefined {
  if (entry.type === 'run-started') {
    return {
      ...entry.run,
      state: 'running',
      outcome: null,
      iteration: 0,
      dir,
      startedAt: entry.at,
      updatedAt: entry.at,
      active: [],
      usage: {},
      points: [{ iteration: 0, open: entry.run.open }],
      attempts: [],
      tolerated: [],
      warnings: [],
      gateFailures: [],
    };
  }
  // What comes before a run is history, and what comes after it is the user's actions.
  if (!run) return run;
  if (run.state === 'finished') {
    // Why it was stuck names stories that the user has since moved.
    return entry.type === 'story-moved' && run.outcome === 'stuck' ? { ...run, detail: undefined } : run;
  }
  return { ...run, ...changesOf(run, entry), updatedAt: entry.at };
}

function changesOf(run: RunStatus, entry: Entry): Partial<RunStatus> {
  const others = (iteration: number): RunStatus['active'] =>
    run.active.filter((one) => one.iteration !== iteration);
  const amendActivity = (iteration: number, change: Partial<Activity>): Partial<RunStatus> => ({
    active: run.active.map((one) => (one.iteration === iteration ? { ...one, ...change } : one)),
  });
  const last = run.points.at(-1) ?? { iteration: 0 };
  const amendPoint = (change: Partial<typeof last>): Partial<RunStatus> => ({
    points: [...run.points.slice(0, -1), { ...last, ...change }],
  });

  switch (entry.type) {
    case 'notice':
      return entry.level === 'warning'
        ? { warnings: [...run.warnings, entry.text].slice(-WARNINGS_KEPT) }
        : {};
    case 'check-started':
      return entry.iteration === undefined
        ? { check: entry.label }
        : amendActivity(entry.iteration, { check: entry.label });
    case 'check-ended':
      return entry.iteration === undefined ? { check: undefined } : {};
    case 'baseline':
      return {
        tolerated: entry.tolerated,
        ...amendPoint({ problems: entry.problems, warnings: entry.warnings }),
      };
    case 'iteration-started': {
      const { iteration, attempt, log, at: since } = entry;
      const active = [...others(iteration), { iteration, story: entry.story?.id, attempt, log, since }];
      return { iteration: Math.max(run.iteration, iteration), active, gate: undefined };
    }
    case 'agent-started': {
      const { role, iteration, log } = entry;
      if (role === 'goal') return { phase: role };
      if (role !== 'tests' && role !== 'work') return {};
      return amendActivity(iteration, { phase: role === 'tests' ? role : undefined, check: undefined, log });
    }
    case 'agent-ended':
      return { usage: addUsage(run.usage, entry.usage), phase: undefined };
    case 'wait-started':
      return { state: 'waiting', waitingUntil: entry.until };
    case 'wait-ended':
      return { state: 'running', waitingUntil: undefined };
    case 'iteration-failed':
      return { active: others(entry.iteration) };
    case 'iteration-ended': {
      const { attempt, story } = entry;
      // A story's rejected work does not last, so its problems are not the project's.
      const lasts = attempt.checks.length > 0 && (!story || attempt.verdict.kind === 'accepted');
      const { problems, warnings } = lasts ? attempt : last;
      const point = { ...last, iteration: attempt.iteration, problems, warnings };
      return {
        active: others(attempt.iteration),
        points: [...run.points, point],
        attempts: story ? run.attempts : [...run.attempts, attempt],
      };
    }
    case 'story-moved':
    case 'gaps-added':
      return entry.open === undefined ? {} : amendPoint({ open: entry.open });
    case 'goal-met':
      return { goalAccount: entry.account };
    case 'gate-ended':
      return { gate: entry.green ? 'green' : 'red', gateFailures: entry.failures };
    case 'run-ended': {
      const { outcome, detail, failure, unverified } = entry;
      return { ...AT_REST, state: 'finished', outcome, detail, failure, unverified };
    }
    default:
      return {};
  }
}

export const AT_REST = {
  active: [],
  check: undefined,
  phase: undefined,
  waitingUntil: undefined,
} satisfies Partial<RunStatus>;
