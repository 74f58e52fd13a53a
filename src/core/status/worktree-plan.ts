import path from 'node:path';
import { t } from '@vscode/l10n';
import { listed } from '../text/list';
import { isLive } from './runs';
import type { PlanStatus, RunStatus, StoryStatus } from './status';

// A loop in a worktree has its own copy of the plan. These decide which of the two the user is shown, and steers.

/** The story loop that was last started from `root`, on the `named` plan if there is one. A live one comes first. */
export function latestOnPlan(root: string, runs: RunStatus[], named?: string): RunStatus | undefined {
  const own = runs.filter(
    ({ plan, root: where, origin }) =>
      plan !== undefined &&
      (origin === root || where === root) &&
      (named === undefined || named === path.resolve(root, plan)),
  );
  return own.find(isLive) ?? own[0];
}

/** Whether the copy `here` has got the work from `there`, as with a merge, or is another plan altogether. */
export function takesOver(here: PlanStatus, there: PlanStatus): boolean {
  const theirs = new Map(there.stories.map((story) => [story.id, story]));
  const hasArrived = ({ id, state, attempts }: StoryStatus): boolean => {
    const other = theirs.get(id);
    if (other?.state !== 'done' || other.attempts.length === 0) return false;
    // One that has been undone since still has its attempts, which come along with the merge.
    return state === 'done' || attempts.at(-1)?.ref === other.attempts.at(-1)?.ref;
  };
  return (
    here.stories.some(hasArrived) || !here.stories.some(({ id, title }) => theirs.get(id)?.title === title)
  );
}

export function unseenStories(here: PlanStatus | null, there: PlanStatus): string[] {
  const known = new Set(there.stories.map(({ id }) => id));
  const ids = (here?.stories ?? []).map(({ id }) => id).filter((id) => !known.has(id));
  return ids.length > 0
    ? [t`The loop works on ${there.path}, which lacks these stories of your copy: ${listed(ids, 8)}`]
    : [];
}
