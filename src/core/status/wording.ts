import path from 'node:path';
import { t } from '@vscode/l10n';
import type { Usage } from '../agents/reply';
import type { Config } from '../config/config';
import type { Failure } from '../error';
import type { Attempt, Outcome, RunKind } from '../journal/events';
import { hasDerivedId } from '../plan/ids';
import { readAccount } from '../prompt/account';
import { listed } from '../text/list';
import { oneLine } from '../text/plain';
import { shellWord } from '../text/shell-word';
import { describeEvidence } from '../verdict/describe';
import type { Finding } from '../verdict/findings';
import type { Evidence } from '../verdict/verdict';
import type { RunStatus, StoryState, StoryStatus } from './status';

const DEFAULT_PLAN = '.ralph/prd.json';

export const kindName = (kind: RunKind): string =>
  ({ stories: t`Story loop`, prompt: t`Prompt loop`, fix: t`Fix loop` })[kind];

export const outcomeName = (outcome: Outcome): string =>
  ({
    complete: t`Complete`,
    cap: t`Stopped at the iteration cap`,
    budget: t`Stopped at the time or cost limit`,
    stuck: t`Stuck`,
    cancelled: t`Cancelled`,
    error: t`Stopped by an error`,
  })[outcome];

const STANDINGS: Record<StoryState | Evidence, () => string> = {
  done: () => t`done`,
  open: () => t`open`,
  running: () => t`running`,
  waiting: () => t`waiting`,
  parked: () => t`parked`,
  review: () => t`review`,
  skipped: () => t`skipped`,
  proven: () => t`proven`,
  tested: () => t`tested`,
  claimed: () => t`claimed`,
  approved: () => t`approved`,
};

export const standingName = (standing: StoryState | Evidence): string => STANDINGS[standing]();

export const phaseText = (phase: 'tests' | 'work' | 'goal' = 'work'): string =>
  ({
    tests: t`An agent writes the tests first`,
    work: t`The agent is working`,
    goal: t`An agent compares the work with the goal`,
  })[phase];

export function runStateName(run: RunStatus): string {
  if (run.outcome) return outcomeName(run.outcome);
  if (run.state === 'interrupted') return run.stalled ? t`Stalled` : t`Interrupted`;
  return run.state === 'waiting' ? t`Waiting` : t`Running`;
}

export const queuedText = ({ queued }: StoryStatus): string | undefined =>
  queued &&
  { approve: t`approval queued`, retry: t`retry queued`, skip: t`skip queued`, undo: t`undo queued` }[queued];

export const waitsText = (story: string, state: StoryState): string =>
  state === 'parked' ? t`Story ${story} is parked.` : t`Story ${story} needs your review.`;

export const unverifiedText = (): string => t`Unverified: no check confirms the agent's word.`;

export const stoppedText = ({ iteration, maxIterations }: RunStatus, afterIteration = false): string =>
  afterIteration
    ? t`The loop will stop after iteration ${iteration} of ${maxIterations}.`
    : t`Cancelled at iteration ${iteration} of ${maxIterations}. The work so far is kept.`;

/** What is still to happen to a run, beyond its state. */
export const pendingText = ({ stopping, orphans }: RunStatus): string | undefined =>
  stopping
    ? t`stops after this iteration`
    : orphans && t`its agent still runs: process ${orphans.join(', ')}`;

/** Joins the parts that are there into one line. */
export const dotted = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' · ');

export const problemCount = (count: number): string => (count === 1 ? t`1 problem` : t`${count} problems`);

export const warningCount = (count: number): string => (count === 1 ? t`1 warning` : t`${count} warnings`);

export const iterationCount = (count: number): string =>
  count === 1 ? t`1 iteration` : t`${count} iterations`;

/** On a chart's axis. There is no iteration 0. */
export const iterationLabel = (iteration: number): string => (iteration === 0 ? t`Start` : String(iteration));

/** How many stories stand where, such as "2 proven". Other languages put the number last. */
export function standingCounts(standings: (StoryState | Evidence)[]): string[] {
  return [...new Set(standings)].map(
    (standing) => t`${standings.filter((each) => each === standing).length} ${standingName(standing)}`,
  );
}

export const standingOf = ({ evidence, state }: StoryStatus): StoryState | Evidence => evidence ?? state;

/** Where a story came from, what it needs and what it has taken. */
export function effortText({ isGap, waitingFor, attempts, ms }: StoryStatus): string {
  // Only the latest attempts are kept, so their number is that of the last.
  const count = attempts.at(-1)?.attempt;
  return dotted(
    isGap && t`added by the goal check`,
    !!waitingFor?.length && t`needs ${listed(waitingFor, 3)}`,
    count !== undefined && dotted(count === 1 ? t`1 attempt` : t`${count} attempts`, duration(ms)),
  );
}

export const accountOf = (attempt: Attempt | undefined): string =>
  attempt?.account ?? readAccount(attempt?.message ?? '');

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (seconds < 60) return t`${ms < 9950 ? (Math.max(0, ms) / 1000).toFixed(1) : seconds}s`;
  if (minutes < 60) return t`${minutes}m ${seconds % 60}s`;
  return t`${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** The local time, with the date if it is not the day of `now`. */
export function clockTime(at: number, now: number): string {
  const date = new Date(at);
  const time = date.toTimeString().slice(0, 5);
  const isToday = date.toDateString() === new Date(now).toDateString();
  return isToday ? time : `${date.getMonth() + 1}/${date.getDate()} ${time}`;
}

function tokens(count: number | undefined): string {
  if (count === undefined) return '?';
  if (count < 1000) return String(count);
  return count < 999_950 ? `${(count / 1e3).toFixed(1)}k` : `${(count / 1e6).toFixed(1)}M`;
}

export const dollars = (amount: number): string => `$${amount.toFixed(amount > 0 && amount < 0.01 ? 4 : 2)}`;

/** Empty where the agent reports nothing: unknown is not zero. */
export function usageText(usage: Usage): string {
  return dotted(
    (usage.inputTokens ?? usage.outputTokens) !== undefined &&
      t`${tokens(usage.inputTokens)} tokens in, ${tokens(usage.outputTokens)} out`,
    usage.dollars !== undefined && t`${dollars(usage.dollars)} at list price`,
  );
}

export function findingText(finding: Finding, limit = 8): string {
  const files = 'files' in finding ? listed(finding.files, limit) : '';
  switch (finding.kind) {
    case 'tests-changed':
      return t`The agent changed existing checks: ${files}`;
    case 'put-back':
      return t`Put back: ${files}. What was replaced is kept in ${finding.ref}`;
    case 'tests-first':
      return t`Its tests come first, and fail until a later story: ${oneLine(finding.why)}`;
    case 'settings':
      return finding.change === 'stricter'
        ? t`The checks were made stricter: ${files}`
        : t`The checks got an exception for the new code: ${files}`;
    case 'suppressions':
      return t`Suppressions were added: ${files}`;
    case 'non-null':
      return t`Non-null operators (!) added: ${finding.count}`;
    case 'user-files':
      return t`Your uncommitted edits are part of this work, because the agent changed the same files: ${files}`;
    case 'uncommittable':
      return t`In no commit, because git ignores it or it is a repository of its own: ${files}`;
    case 'flaky':
      return t`Flaky, and not held against the work: ${listed(finding.tests, limit)}`;
    case 'no-work':
      return t`The agent said that it was done without doing any work.`;
  }
}

/** What is put back is told at once, as the iteration may never end, and again among its findings. */
export const repeats = (warning: string, finding: Finding): boolean =>
  finding.kind === 'put-back' && warning.includes(finding.ref);

/** The cause, led by its place in the form that terminals and editors turn into a link. */
export function causeText({ place, message }: Failure, from: string): string {
  if (!place) return message;
  const relative = path.relative(from, place.file);
  const file = relative && !relative.startsWith('..') ? relative : place.file;
  return `${[file, place.line, place.line && place.column].filter(Boolean).join(':')}: ${message}`;
}

/** A story for people. An id that only repeats the title is left out. */
export const storyName = (story: { id: string; title: string }, separator = ' '): string =>
  hasDerivedId(story) ? story.title : story.id + separator + story.title;

/** A story in a sentence: its id, or the start of its title where the user has never seen an id. */
export const shortName = (story: { id: string; title: string }): string =>
  hasDerivedId(story) ? t`"${oneLine(story.title, 60)}"` : story.id;

/** A command for the user to type. */
export function commandLine(command: string, plan?: string, story?: string): string {
  return [
    'ralph-loop',
    command,
    ...(plan && plan !== DEFAULT_PLAN ? ['--plan', shellWord(plan)] : []),
    ...(story?.startsWith('-') ? ['--'] : []),
    ...(story === undefined ? [] : [shellWord(story)]),
  ].join(' ');
}

/** What the user can do about a story that waits for them. A question is first of all to be answered. */
export function storyCommands(plan: string | undefined, story: string, question?: string): string[] {
  const line = (action: string): string => commandLine(action, plan, story);
  return question === undefined
    ? ['approve', 'retry', 'skip'].map(line)
    : [`${line('retry')} "ANSWER"`, line('approve'), line('skip')];
}

export const tokenCount = (count: number): string => t`${count.toLocaleString('en-US')} tokens`;

export function sandboxText(sandbox: Config['sandbox']): string {
  if (!sandbox) return t`off: the agent and the checks run with your full rights`;
  const more = sandbox === true ? [] : (sandbox.write ?? []);
  return dotted(t`on: writes stay in the project`, more.length > 0 && t`also writable: ${more.join(', ')}`);
}

/** What the checks have shown of an accepted attempt. Of one from release 0.1.0 only the label is known. */
export const factsIn = ({ verdict, facts }: Pick<Attempt, 'verdict' | 'facts'>): string[] =>
  verdict.kind === 'accepted' ? (facts ?? [describeEvidence(verdict.evidence)]) : [];
