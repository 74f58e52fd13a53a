import { t } from '@vscode/l10n';
import type { Usage } from '../agents/reply';
import type { Event, Outcome, RunFacts, Standing } from '../journal/events';
import { describeReason } from '../verdict/describe';
import type { Evidence } from '../verdict/verdict';
import { columns, indent, type Line, quote, type Span, type Tone } from './line';
import { questionIn } from './stories';
import {
  causeText,
  commandLine,
  dotted,
  duration,
  iterationCount,
  outcomeName,
  standingCount,
  storyCommands,
  usageText,
} from './wording';

/** What a run has come to, as far as its events tell. */
export interface Tally {
  run?: RunFacts;
  startedAt?: number;
  iterations: number;
  usage: Usage;
  standings: Map<string, Standing>;
  isGateRed?: boolean;
}

const TONES: Record<Outcome, Tone> = {
  complete: 'good',
  cap: 'warning',
  budget: 'warning',
  stuck: 'warning',
  cancelled: 'warning',
  error: 'bad',
};

/** The summary: how the run ended, what needs the user, and the command that comes next. */
export function closing(end: Extract<Event, { type: 'run-ended' }>, at: number, tally: Tally): Line[] {
  const totals = dotted(
    iterationCount(tally.iterations),
    tally.startedAt !== undefined && duration(at - tally.startedAt),
    usageText(tally.usage),
  );
  const lines: Line[] = [];
  if (end.unverified) lines.push([['warning', t`Unverified: no check confirms the agent's word.`]]);
  if (tally.run?.commits === false && tally.iterations > 0)
    lines.push([t`The loop made no commit. Its work is in the files.`]);
  if (end.detail) lines.push(...passage(end.detail));
  if (end.failure) {
    lines.push(...passage(causeText(end.failure, tally.run?.root ?? '.')), [end.failure.remedy]);
  }
  return [
    [],
    [[TONES[end.outcome], outcomeName(end.outcome)], ` · ${totals}`],
    ...indent([...lines, ...done(tally), ...needsUser(tally), ...next(end.outcome, tally)]),
  ];
}

/** A worktree's plan is followed without being named. */
const planOf = (run: RunFacts | undefined): string | undefined => (run?.worktree ? undefined : run?.plan);

function passage(text: string): Line[] {
  const [first = '', ...rest] = text.split('\n');
  return [[first], ...quote(rest.join('\n'), 20)];
}

function done({ standings }: Tally): Line[] {
  const counts = new Map<Evidence, number>();
  for (const standing of standings.values()) {
    if (standing.state === 'done') counts.set(standing.evidence, (counts.get(standing.evidence) ?? 0) + 1);
  }
  if (counts.size === 0) return [];
  const parts = [...counts].map(([evidence, count]) => standingCount(evidence, count));
  const lines: Line[] = [[t`Stories done: ${parts.join(', ')}`]];
  if (counts.has('claimed')) {
    lines.push([['warning', t`No check shows that the claimed stories work. Try them by hand.`]]);
  }
  return lines;
}

function needsUser({ standings, run }: Tally): Line[] {
  return [...standings].flatMap(([id, standing]): Line[] => {
    if (standing.state !== 'parked' && standing.state !== 'review') return [];
    const name = standing.state === 'parked' ? t`Story ${id} is parked.` : t`Story ${id} needs your review.`;
    return [
      [['warning', name], ` ${describeReason(standing.reason.code)}`],
      ...indent(quote(standing.reason.details[0] ?? '', 3)),
      ...indent(
        storyCommands(planOf(run), id, questionIn(standing.reason)).map((command) => [['accent', command]]),
      ),
    ];
  });
}

function next(outcome: Outcome, { run, standings, isGateRed }: Tally): Line[] {
  const rows: Span[][] = [[t`Review the run:`, ['accent', commandLine('report', planOf(run))]]];
  if (outcome !== 'complete' && outcome !== 'stuck' && run) {
    // The other loops are mostly made of their arguments, which the journal does not hold.
    const way: Span =
      run.kind === 'stories' && !run.worktree
        ? ['accent', commandLine('run', run.plan)]
        : t`Start the same loop again.`;
    rows.push([t`Go on:`, way]);
  }
  // Where this run parked a story, its commands are the next step.
  const isSettled = [...standings.values()].every(({ state }) => state === 'done' || state === 'skipped');
  if (outcome === 'stuck' && run?.kind === 'stories' && isSettled) {
    rows.push([t`See what is left:`, ['accent', commandLine('status', planOf(run))]]);
    if (isGateRed && !run.worktree)
      rows.push([t`Mend the red checks:`, ['accent', 'ralph-loop fix --commit']]);
  }
  if (run?.worktree) rows.push([t`The work is in:`, run.root]);
  const hasWork = outcome === 'complete' || [...standings.values()].some(({ state }) => state === 'done');
  if (run?.commits && run.branch && hasWork)
    rows.push([t`Check and merge:`, ['accent', commandLine('finish', planOf(run))]]);
  return columns(rows);
}
