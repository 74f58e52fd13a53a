import { t } from '@vscode/l10n';
import type { Attempt } from '../journal/events';
import { shellWord } from '../text/shell-word';
import { describeReason } from '../verdict/describe';
import type { Finding } from '../verdict/findings';
import type { PlanStatus, RunStatus, StoryState, StoryStatus } from './status';
import {
  accountOf,
  attemptCount,
  dotted,
  duration,
  factsIn,
  findingText,
  originText,
  problemCount,
  queuedText,
  repeats,
  someOf,
  standingName,
  storyCommands,
  storyName,
  usageText,
} from './wording';

/** One story, iteration or remark. */
export interface Item {
  title: string;
  /** The id of the story that it is about. */
  story?: string;
  /** Its state or evidence, attempts, time and cost, on one line. */
  facts?: string;
  text?: string;
  /** The words of an agent or a check, which may have many lines. */
  quotes?: string[];
  /** What the agent says that it did. A view marks it as the agent's words. */
  account?: string;
  /** What the checks have shown, as sentences. */
  shown?: string[];
  /** What to try by hand. */
  checklist?: string[];
  commands?: string[];
  /** Its quotes are the agent's question. */
  asks?: boolean;
  /** Its attempts have failed, so another is a likelier step than an approval. */
  failed?: boolean;
  /** A commit or a ref, to be compared with its parent. `files` narrows it. */
  diff?: { commitish: string; files?: string[] };
  /** The commit that closed its story. */
  commit?: string;
  pages?: PageChange[];
  /** The agent's log. */
  log?: string;
}

/** A page verifier's label, and the absolute paths of its screenshots. Old logs are pruned, and these with them. */
export interface PageChange {
  label: string;
  before?: string;
  after: string;
}

export interface Section {
  kind:
    | 'gaps'
    | 'tests-changed'
    | 'needs-you'
    | 'red'
    | 'claimed'
    | 'by-hand'
    | 'verified'
    | 'others'
    | 'iterations'
    | 'lessons'
    | 'notes';
  title: string;
  intro?: string;
  items: Item[];
}

const LESSONS_LISTED = 100;

/** An attempt, with the story that it belongs to. */
interface Work {
  attempt: Attempt;
  story?: StoryStatus;
}

export function sections(run: RunStatus | null, plan: PlanStatus | null, lessons: string[] = []): Section[] {
  const stories = plan?.stories ?? [];
  const attempts = run?.attempts ?? [];
  const work: Work[] = [
    ...stories.flatMap((story) => story.attempts.map((attempt) => ({ attempt, story }))),
    ...attempts.map((attempt) => ({ attempt })),
  ];
  const among = (...states: StoryState[]): StoryStatus[] =>
    stories.filter(({ state }) => states.includes(state));
  const withEvidence = (...kinds: StoryStatus['evidence'][]): StoryStatus[] =>
    among('done').filter(({ evidence }) => kinds.includes(evidence));
  const open = among('running', 'open', 'waiting', 'skipped');
  const isOpenGap = ({ isGap, state }: StoryStatus): boolean => isGap === true && state !== 'skipped';
  const all: Section[] = [
    {
      kind: 'gaps',
      title: t`Still missing from the goal`,
      intro: t`The goal check found these gaps. Start the loop again to close them, or skip those that you do not want.`,
      items: open.filter(isOpenGap).map(storyItem),
    },
    {
      kind: 'tests-changed',
      title: t`Changed tests`,
      intro: t`The agent changed or removed existing checks. Read these first.`,
      items: changedTests(work),
    },
    {
      kind: 'needs-you',
      title: t`Waiting for you`,
      items: among('parked', 'review').map((story) =>
        needsYou(story, plan?.worktree ? undefined : plan?.path),
      ),
    },
    {
      kind: 'red',
      title: t`Red at the final gate`,
      items: (run?.gateFailures ?? []).map((title) => ({ title })),
    },
    {
      kind: 'claimed',
      title: t`Claimed: try these by hand`,
      intro: t`Nothing broke, and no check shows that these stories work.`,
      items: withEvidence('claimed').map((story) => ({ ...storyItem(story), checklist: story.criteria })),
    },
    {
      kind: 'by-hand',
      title: t`For you to check`,
      intro: t`These boxes of the plan are in no story, so the loop leaves them to you.`,
      items: plan?.forUser ? [{ title: plan.path, checklist: plan.forUser }] : [],
    },
    { kind: 'verified', title: t`Verified`, items: withEvidence('proven', 'tested').map(storyItem) },
    {
      kind: 'others',
      title: t`Other stories`,
      items: [...withEvidence('approved', null), ...open.filter((story) => !isOpenGap(story))].map(storyItem),
    },
    {
      kind: 'iterations',
      title: t`Iterations`,
      intro: t`Each iteration left a checkpoint. Its command returns your files to it, and leaves newer untracked files alone. Commit first what you want to keep.`,
      items: attempts.map((attempt) => iterationItem(attempt, run?.worktree ? run.root : undefined)),
    },
    {
      kind: 'lessons',
      title: t`Lessons`,
      intro: t`Agents wrote these, and later prompts hold them. Delete a wrong one from the progress file.`,
      items: lessons.slice(-LESSONS_LISTED).map((title) => ({ title })),
    },
    { kind: 'notes', title: t`Also worth knowing`, items: notes(work, run) },
  ];
  return all.filter(({ items }) => items.length > 0);
}

const titleOf = (story: StoryStatus): string => storyName(story, ': ');

const nameOf = ({ story, attempt }: Work): string =>
  story ? titleOf(story) : t`Iteration ${attempt.iteration}`;

/** Only the last attempt at a done story is in the branch. Every iteration of the other loops stays in the tree. */
const stayed = ({ story, attempt }: Work): boolean =>
  !story || (story.state === 'done' && attempt === story.attempts.at(-1));

function changedTests(work: Work[]): Item[] {
  const isInReview = ({ story, attempt }: Work): boolean =>
    story?.state === 'review' && attempt === story.attempts.at(-1);
  const items = work
    .filter((each) => stayed(each) || isInReview(each))
    .flatMap((each) =>
      each.attempt.findings
        .filter((finding) => finding.kind === 'tests-changed')
        .flatMap((finding) => reasonsFor(finding, each, work))
        .map(({ why, files }) => ({
          title: nameOf(each),
          story: each.story?.id,
          text: why === undefined ? t`No reason was given for ${files.join(', ')}` : files.join(', '),
          quotes: why === undefined ? [] : [why],
          diff: { commitish: each.attempt.ref, files },
        })),
    );
  // Later iterations of a prompt loop find the same change again.
  return [...new Map(items.map((item) => [`${item.story ?? ''}\0${item.text}`, item])).values()];
}

/** An explanation is kept for later attempts, but it was given only for the files that had been changed by then. */
function reasonsFor(
  { why, files }: Extract<Finding, { kind: 'tests-changed' }>,
  { story, attempt }: Work,
  work: Work[],
): { why?: string; files: string[] }[] {
  const source = work
    .slice(0, work.findIndex((each) => each.attempt === attempt) + 1)
    .flatMap((each) => (each.story === story ? each.attempt.findings : []))
    .filter((finding) => finding.kind === 'tests-changed')
    .findLast((finding) => finding.why === why && !finding.isEarlier);
  if (!source || files.every((file) => source.files.includes(file))) return [{ why, files }];
  return [
    { files: files.filter((file) => !source.files.includes(file)) },
    { why, files: files.filter((file) => source.files.includes(file)) },
  ].filter((reason) => reason.files.length > 0);
}

function storyItem(story: StoryStatus): Item {
  // Where the agent committed by itself, the closing commit holds only the marker.
  const commitish = story.ref ?? story.commit;
  const last = story.attempts.at(-1);
  return {
    title: titleOf(story),
    story: story.id,
    facts: dotted(
      standingName(story.evidence ?? story.state),
      originText(story),
      queuedText(story),
      story.state === 'done' && !story.evidence && t`ticked outside the loop`,
      !!story.waitingFor?.length && t`needs ${someOf(story.waitingFor)}`,
      last && attemptCount(story.attempts),
      last && duration(story.ms),
      usageText(story.usage),
    ),
    shown: story.facts,
    account: story.account ?? undefined,
    diff: commitish === undefined ? undefined : { commitish },
    commit: story.commit,
    pages: pagesOf(last),
    log: last?.log,
  };
}

function pagesOf(attempt: Attempt | undefined): PageChange[] | undefined {
  const pages = attempt?.checks.flatMap(({ label, screenshot: after, screenshotBefore: before }) =>
    after === undefined ? [] : { label, before, after },
  );
  // Two verifiers may look at one page. Its address is the second word of their labels.
  const byAddress = new Map(pages?.map((page) => [page.label.split(' ')[1], page]));
  return byAddress.size > 0 ? [...byAddress.values()] : undefined;
}

function needsYou(story: StoryStatus, plan: string | undefined): Item {
  return {
    ...storyItem(story),
    text: story.reason && describeReason(story.reason.code),
    quotes: story.reason?.details.slice(0, 10),
    commands: storyCommands(plan, story.id, story.question),
    asks: story.question !== undefined,
    failed: story.state === 'parked',
  };
}

function iterationItem(attempt: Attempt, worktree: string | undefined): Item {
  const git = worktree === undefined ? 'git' : `git -C ${shellWord(worktree)}`;
  const { verdict, problems, ref } = attempt;
  return {
    title: nameOf({ attempt }),
    facts: dotted(
      verdict.kind === 'accepted' && standingName(verdict.evidence),
      problems !== undefined && problemCount(problems),
      duration(attempt.ms),
      usageText(attempt.usage),
    ),
    ...(verdict.kind === 'accepted'
      ? { shown: factsIn(attempt) }
      : { text: describeReason(verdict.reason.code) }),
    account: accountOf(attempt),
    commands: [`${git} restore --source=${shellWord(ref)} -- :/`],
    diff: { commitish: ref },
    pages: pagesOf(attempt),
    log: attempt.log,
  };
}

function notes(work: Work[], run: RunStatus | null): Item[] {
  const found = work.flatMap((each) =>
    each.attempt.findings
      .filter(
        ({ kind }) =>
          ['put-back', 'flaky', 'uncommittable'].includes(kind) || (kind !== 'tests-changed' && stayed(each)),
      )
      .map((finding) => ({
        title: nameOf(each),
        story: each.story?.id,
        text: findingText(finding, Infinity),
      })),
  );
  const findings = work.flatMap(({ attempt }) => attempt.findings);
  const warnings = (run?.warnings ?? []).filter((text) => !findings.some((one) => repeats(text, one)));
  const tolerated = run?.tolerated ?? [];
  return [
    ...new Map(found.map((item) => [`${item.story ?? ''}\0${item.text}`, item])).values(),
    ...(tolerated.length > 0 ? [{ title: t`Failures that were tolerated`, quotes: tolerated }] : []),
    ...warnings.map((text) => ({ title: t`Warning`, text })),
  ];
}
