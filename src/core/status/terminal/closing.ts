import { t } from '@vscode/l10n';
import type { Usage } from '../../agents/reply';
import type { Event, Outcome, RunFacts, Standing } from '../../journal/events';
import { describeReason } from '../../verdict/reasons';
import type { Reason } from '../../verdict/reasons';
import type { StoryState } from '../status';
import { questionIn } from '../stories';
import {
  causeText,
  commandLine,
  dotted,
  duration,
  iterationCount,
  outcomeName,
  standingCounts,
  storyCommands,
  unverifiedText,
  usageText,
  waitsText,
} from '../wording';
import { columns, indent, type Line, quote, type Span } from './line';

/** What a run has come to, as far as its events tell. */
export interface Tally {
  run?: RunFacts;
  startedAt?: number;
  iterations: number;
  usage: Usage;
  standings: Map<string, Standing>;
  isGateRed?: boolean;
}

/** The summary: how the run ended, what needs the user, and the command that comes next. */
export function closing(end: Extract<Event, { type: 'run-ended' }>, at: number, tally: Tally): Line[] {
  const totals = dotted(
    iterationCount(tally.iterations),
    tally.startedAt !== undefined && duration(at - tally.startedAt),
    usageText(tally.usage),
  );
  const lines: Line[] = [];
  if (end.unverified) lines.push([['warning', unverifiedText()]]);
  if (tally.run?.commits === false && tally.iterations > 0)
    lines.push([t`The loop made no commit. Its work is in the files.`]);
  if (end.detail) lines.push(...passage(end.detail));
  if (end.failure) {
    lines.push(...passage(causeText(end.failure, tally.run?.root ?? '.')), [end.failure.remedy]);
  }
  const tone = end.outcome === 'complete' ? 'good' : end.outcome === 'error' ? 'bad' : 'warning';
  return [
    [],
    [[tone, outcomeName(end.outcome)], ` · ${totals}`],
    ...indent([...lines, ...done(tally), ...waiting(tally), ...next(end.outcome, tally)]),
  ];
}

/** A worktree's plan is followed without being named. */
const planOf = (run: RunFacts | undefined): string | undefined => (run?.worktree ? undefined : run?.plan);

function passage(text: string): Line[] {
  const [first = '', ...rest] = text.split('\n');
  return [[first], ...quote(rest.join('\n'), 20)];
}

function done({ standings }: Tally): Line[] {
  const labels = [...standings.values()].flatMap((each) => (each.state === 'done' ? each.evidence : []));
  if (labels.length === 0) return [];
  const lines: Line[] = [[t`Stories done: ${standingCounts(labels).join(', ')}`]];
  if (labels.includes('claimed')) {
    lines.push([['warning', t`No check shows that the claimed stories work. Try them by hand.`]]);
  }
  return lines;
}

function waiting({ standings, run }: Tally): Line[] {
  return [...standings].flatMap(([id, standing]) =>
    'reason' in standing ? waitingLines(id, standing.state, standing.reason, planOf(run)) : [],
  );
}

/** Why a story waits for the user, and what they can do. */
export function waitingLines(id: string, state: StoryState, reason: Reason, plan?: string): Line[] {
  const commands = storyCommands(plan, id, questionIn(reason));
  return [
    [['warning', waitsText(id, state)], ` ${describeReason(reason.code)}`],
    ...indent([
      ...quote(reason.details.join('\n'), 3),
      ...commands.map((command): Line => [['accent', command]]),
    ]),
  ];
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
