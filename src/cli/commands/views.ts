import { t } from '@vscode/l10n';
import {
  buildReport,
  causeText,
  changedTestDiffs,
  clip,
  columns,
  dollars,
  dotted,
  duration,
  effortText,
  indent,
  isLive,
  kindName,
  type Line,
  otherWays,
  pendingText,
  phaseText,
  type PlanStatus,
  queuedText,
  reportMarkdown,
  runStateName,
  type RunStatus,
  soundPlan,
  type Span,
  standingCounts,
  standingName,
  standingOf,
  StatusReader,
  type StoryState,
  type StoryStatus,
  type Tone,
  unverifiedText,
  usageText,
  waitingLines,
} from '../../core/api';
import { EXIT_CODES } from '../exit';
import { statusJson } from '../json';
import type { Call } from '../options';
import { print, screenWidth, warningLines } from '../screen';

const MARKS: Record<StoryState | 'claimed', [Tone, string]> = {
  done: ['good', '✓'],
  claimed: ['warning', '?'],
  open: ['dim', '-'],
  running: ['accent', '>'],
  waiting: ['dim', '-'],
  parked: ['bad', '✗'],
  review: ['warning', '!'],
  skipped: ['dim', '-'],
};

export async function report({ where: { cwd, planFile } }: Call): Promise<number> {
  const read = new StatusReader(cwd, planFile).read();
  const built = buildReport(read);
  process.stdout.write(reportMarkdown(built, await changedTestDiffs(built, cwd)));
  return read.planFailure ? EXIT_CODES.error : 0;
}

export function status({ where, options }: Call): number {
  const reader = new StatusReader(where.cwd, where.planFile);
  const read = reader.read();
  if (options.json) {
    process.stdout.write(statusJson(read));
    return 0;
  }
  const others = read.runs.filter(({ id, outcome }) => id !== read.run?.id && !outcome);
  const shown = read.run ? [read.run, ...others] : others;
  print(
    ...(shown.length > 0 ? shown.flatMap((run) => runLines(run, Date.now())) : [[t`No loop has run yet.`]]),
  );
  const plan = soundPlan(read);
  if (plan) print([], ...planLines(plan));
  else if (shown.length === 0)
    print(
      [t`There is no plan. Draft one with: ${'ralph-loop plan "GOAL"'}`],
      ...otherWays(reader.root).map((way) => [way]),
    );
  return 0;
}

function runLines(run: RunStatus, now: number): Line[] {
  const facts = dotted(
    kindName(run.kind),
    t`Iteration ${run.iteration}/${run.maxIterations}`,
    duration((isLive(run) ? now : run.updatedAt) - run.startedAt),
    usageText(run.usage),
    run.branch,
    pendingText(run),
  );
  const activities = run.active.map(({ story, phase, check, since }) =>
    dotted(story, check === undefined ? phaseText(phase) : clip(check, 80), duration(now - since)),
  );
  const notes = [
    run.worktree && run.root,
    ...(isLive(run) ? [...activities, run.check, run.phase && phaseText(run.phase)] : []),
    run.state === 'waiting' && run.waitingUntil && t`Going on in ${duration(run.waitingUntil - now)}`,
    run.state === 'interrupted' && t`Its work is kept. Start the loop again to go on.`,
    run.orphans && t`To end its agent: ${'ralph-loop cancel'}`,
    run.unverified && unverifiedText(),
    run.detail,
    run.failure && causeText(run.failure, run.root),
    run.failure?.remedy,
  ];
  return [
    [['bold', runStateName(run)], ` · ${facts}`],
    ...indent(notes.flatMap((note) => (note ? [[note]] : []))),
  ];
}

function planLines({ path, worktree, stories, warnings }: PlanStatus): Line[] {
  const rows = columns(stories.map(storyRow)).flatMap((row, at) => [
    row,
    ...indent((stories[at]?.facts ?? []).map((fact): Line => [['dim', fact]])),
  ]);
  return [
    [['bold', path], ` · ${dotted(...standingCounts(stories.map(standingOf)))}`],
    ...indent(rows),
    ...warningLines(warnings),
    ...stories.flatMap(({ id, state, reason }) =>
      reason ? [[], ...waitingLines(id, state, reason, worktree ? undefined : path)] : [],
    ),
  ];
}

function storyRow(story: StoryStatus): Span[] {
  const [tone, mark] = MARKS[story.evidence === 'claimed' ? 'claimed' : story.state];
  const cost = story.usage.dollars;
  return [
    [tone, `${mark} ${standingName(standingOf(story))}`],
    story.id,
    clip(story.title, Math.max(30, screenWidth() - 50)),
    ['dim', dotted(queuedText(story), effortText(story), cost !== undefined && dollars(cost))],
  ];
}
