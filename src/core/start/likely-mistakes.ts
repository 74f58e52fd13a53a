import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import type { Project } from '../git/project';
import type { Plan, Story } from '../plan/plan';
import { StatusReader } from '../status/read';
import { commandLine } from '../status/wording';
import { listed } from '../text/list';
import { shellWord } from '../text/shell-word';

// Starts that are valid, but would spend the night on something that the user did not mean.

export function refuseIdAsPrompt(prompt: string, plan: Plan | undefined): void {
  const story = plan?.stories.find(({ id }) => id === prompt.trim());
  if (!story) return;
  throw new RalphError(
    'usage',
    t`The prompt is only the id of story ${story.id}.`,
    t`To work on that story, run: ${`${commandLine('run')} --story ${shellWord(story.id)}`}`,
  );
}

/** Warns of the `open` stories that are done on a worktree's branch, which has not been merged. */
export function doneElsewhere({ root }: Project, open: Story[]): string[] {
  if (open.length === 0) return [];
  const { runs, plan } = new StatusReader(root).read();
  if (plan?.worktree === undefined) return [];
  const run = runs.find((one) => one.root === plan.worktree);
  const done = new Set(plan.stories.filter(({ state }) => state === 'done').map(({ id }) => id));
  const ids = open.map(({ id }) => id).filter((id) => done.has(id));
  if (ids.length === 0) return [];
  return [
    t`Already done on the branch ${run?.branch ?? ''}: ${listed(ids)}. Merge it first, or this run does them again.`,
  ];
}
