import { t } from '@vscode/l10n';
import {
  attemptCount,
  causeText,
  clip,
  columns,
  describeReason,
  dollars,
  dotted,
  duration,
  indent,
  kindName,
  type Line,
  originText,
  pendingText,
  phaseText,
  type PlanStatus,
  queuedText,
  runStateName,
  type RunStatus,
  someOf,
  type Span,
  standingName,
  standings,
  type Status,
  storyCommands,
  type StoryState,
  type StoryStatus,
  type Tone,
  usageText,
} from '../core/api';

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

/** The status for people. */
export function overview(
  { run, runs, plan, planFailure }: Status,
  now: number,
  width: number,
  otherWays: () => string[],
): Line[] {
  const others = runs.filter(({ id, outcome }) => id !== run?.id && !outcome);
  const shown = run ? [run, ...others] : others;
  const lines = shown.length > 0 ? shown.flatMap((each) => runLines(each, now)) : [[t`No loop has run yet.`]];
  if (plan) return [...lines, [], ...planLines(plan, width)];
  if (shown.length > 0 || planFailure) return lines;
  return [
    ...lines,
    [t`There is no plan. Draft one with: ${'ralph-loop plan "GOAL"'}`],
    ...otherWays().map((way) => [way]),
  ];
}

function runLines(run: RunStatus, now: number): Line[] {
  const isLive = run.state === 'running' || run.state === 'waiting';
  const facts = dotted(
    kindName(run.kind),
    t`Iteration ${run.iteration}/${run.maxIterations}`,
    duration((isLive ? now : run.updatedAt) - run.startedAt),
    usageText(run.usage),
    run.branch,
    pendingText(run),
  );
  const activities = run.active.map(({ story, phase, check, since }) =>
    dotted(story, check ?? phaseText(phase), duration(now - since)),
  );
  const notes = [
    run.worktree && run.root,
    ...(isLive ? [...activities, run.check, run.phase && phaseText(run.phase)] : []),
    run.state === 'waiting' && run.waitingUntil && t`Going on in ${duration(run.waitingUntil - now)}`,
    run.state === 'interrupted' && t`Its work is kept. Start the loop again to go on.`,
    run.orphans && t`To end its agent: ${'ralph-loop cancel'}`,
    run.unverified && t`Unverified: no check confirms the agent's word.`,
    run.detail,
    run.failure && causeText(run.failure, run.root),
    run.failure?.remedy,
  ];
  return [
    [['bold', runStateName(run)], ` · ${facts}`],
    ...indent(notes.flatMap((note) => (note ? [[note]] : []))),
  ];
}

function planLines({ path, worktree, stories, warnings }: PlanStatus, width: number): Line[] {
  const waiting = stories.filter(({ state }) => state === 'parked' || state === 'review');
  return [
    [['bold', path], ` · ${standings(stories)}`],
    ...indent(
      columns(stories.map((story) => storyRow(story, Math.max(30, width - 50)))).flatMap((row, at) => [
        row,
        ...indent((stories[at]?.facts ?? []).map((fact): Line => [['dim', fact]])),
      ]),
    ),
    ...warnings.map((warning): Line => [['warning', `! ${warning}`]]),
    ...waiting.flatMap(({ id, reason, question }): Line[] => [
      [],
      [['warning', id], reason ? `  ${describeReason(reason.code)}` : ''],
      ...indent((reason?.details ?? []).slice(0, 3).map((detail) => [['dim', '│ '], clip(detail, 200)])),
      ...indent(
        storyCommands(worktree ? undefined : path, id, question).map((command) => [['accent', command]]),
      ),
    ]),
  ];
}

function storyRow(story: StoryStatus, titleWidth: number): Span[] {
  const [tone, mark] = MARKS[story.evidence === 'claimed' ? 'claimed' : story.state];
  const effort = dotted(
    originText(story),
    queuedText(story),
    story.attempts.length > 0 && attemptCount(story.attempts),
    story.attempts.length > 0 && duration(story.ms),
    story.usage.dollars !== undefined && dollars(story.usage.dollars),
    !!story.waitingFor?.length && t`needs ${someOf(story.waitingFor, 3)}`,
  );
  return [
    [tone, `${mark} ${standingName(story.evidence ?? story.state)}`],
    story.id,
    clip(story.title, titleWidth),
    ['dim', effort],
  ];
}
