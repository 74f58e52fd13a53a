import { t } from '@vscode/l10n';
import type { PlanStatus, RunStatus, StoryState, StoryStatus } from '../status';
import { needsUser } from '../stories';
import { changedTests, notes, type Work } from './findings';
import { type Item, iterationItem, storyItem, waitingItem } from './item';

export interface Section {
  /** A view's name for it, such as `needs-you`. */
  kind: string;
  title: string;
  intro?: string;
  items: Item[];
}

const LESSONS_LISTED = 100;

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
      intro: t`The agent changed or removed existing checks, for the reasons that it gives. Read these first.`,
      items: changedTests(work),
    },
    {
      kind: 'needs-you',
      title: t`Waiting for you`,
      items: stories
        .filter(needsUser)
        .map((story) => waitingItem(story, plan?.worktree ? undefined : plan?.path)),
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
