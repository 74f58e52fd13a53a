import { t } from '@vscode/l10n';
import type { Attempt } from '../../journal/events';
import { shellWord } from '../../text/shell-word';
import { describeReason } from '../../verdict/reasons';
import type { StoryStatus } from '../status';
import {
  accountOf,
  dotted,
  duration,
  effortText,
  factsIn,
  problemCount,
  queuedText,
  standingName,
  standingOf,
  storyCommands,
  storyName,
  usageText,
} from '../wording';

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

export function storyItem(story: StoryStatus): Item {
  // Where the agent committed by itself, the closing commit holds only the marker.
  const commitish = story.ref ?? story.commit;
  const last = story.attempts.at(-1);
  return {
    title: storyName(story, ': '),
    story: story.id,
    facts: dotted(
      standingName(standingOf(story)),
      queuedText(story),
      story.state === 'done' && !story.evidence && t`ticked outside the loop`,
      effortText(story),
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

const pagesOf = (attempt: Attempt | undefined): PageChange[] | undefined =>
  attempt?.checks.flatMap(({ label, screenshot: after, screenshotBefore: before }) =>
    after === undefined ? [] : { label, before, after },
  );

export function waitingItem(story: StoryStatus, plan: string | undefined): Item {
  return {
    ...storyItem(story),
    text: story.reason && describeReason(story.reason.code),
    quotes: story.reason?.details.slice(0, 10),
    commands: storyCommands(plan, story.id, story.question),
    asks: story.question !== undefined,
    failed: story.state === 'parked',
  };
}

export function iterationItem(attempt: Attempt, worktree: string | undefined): Item {
  const git = worktree === undefined ? 'git' : `git -C ${shellWord(worktree)}`;
  const { verdict, problems, ref } = attempt;
  return {
    title: t`Iteration ${attempt.iteration}`,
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
