import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { act, type Action, findProject, loadConfig, trustedPlan } from '../../core/api';
import type { Root } from '../roots/root';
import { consentToChecks } from '../runner/consent';
import { stepText } from '../views/attempt-rows';
import { inform, withProgress } from '../views/notify';
import { needsUser, storiesOf } from '../views/story-rows';
import { answer, type Call, nothing, storyItem } from './call';

const WORDS: Record<Action['kind'], (id: string) => { doing: string; done: string }> = {
  approve: (id) => ({ doing: t`Approving ${id}`, done: t`Story ${id} is approved.` }),
  retry: (id) => ({ doing: t`Reopening ${id}`, done: t`Story ${id} is open again.` }),
  skip: (id) => ({ doing: t`Skipping ${id}`, done: t`Story ${id} is skipped.` }),
  undo: (id) => ({
    doing: t`Undoing ${id}`,
    done: t`Story ${id} is reverted in a new commit, and open again.`,
  }),
};

export async function approve(call: Call): Promise<void> {
  const { root, story } = await call.story(['review', 'parked'], t`Which story do you approve?`);
  await decide(call, root, { kind: 'approve', story: story.id });
}

export async function approveAll(call: Call): Promise<void> {
  const root = await call.root();
  const items = storiesOf(root.status)
    .filter(needsUser)
    .map((story) => ({ ...storyItem(story), picked: true }));
  if (items.length === 0) nothing(t`No story waits for you.`);
  const options = { canPickMany: true as const, placeHolder: t`Approve these stories, with any parked work` };
  for (const { story } of await answer(vscode.window.showQuickPick(items, options))) {
    await decide(call, root, { kind: 'approve', story: story.id });
  }
}

export async function retry(call: Call): Promise<void> {
  const { root, story } = await call.story(
    ['parked', 'review', 'skipped'],
    t`Which story should be tried again?`,
  );
  const prompt = t`What should the agent do differently? You can leave this empty.`;
  const note = call.texts[0] ?? (await answer(vscode.window.showInputBox({ prompt, ignoreFocusOut: true })));
  await decide(call, root, { kind: 'retry', story: story.id, note: note.trim() || undefined });
}

export async function skip(call: Call): Promise<void> {
  const { root, story } = await call.story(
    ['open', 'waiting', 'parked', 'review'],
    t`Which story should be left out?`,
  );
  await decide(call, root, { kind: 'skip', story: story.id });
}

export async function undo(call: Call): Promise<void> {
  const { root, story } = await call.story(['done'], t`Which story should be reverted?`);
  await decide(call, root, { kind: 'undo', story: story.id });
}

async function decide({ workbench }: Call, root: Root, action: Action): Promise<void> {
  if (action.kind === 'approve' || action.kind === 'undo') {
    await vscode.workspace.saveAll(false);
    const stories = root.plan === undefined ? [] : trustedPlan(findProject(root.root), root.plan).stories;
    await consentToChecks(workbench, root, loadConfig(root.root, {}, root.settings()), stories);
  }
  const { doing, done } = WORDS[action.kind](action.story);
  const { root: cwd, planFile } = root;
  const result = await withProgress(doing, (signal, say) =>
    act(
      {
        cwd,
        planFile,
        settings: root.settings(),
        signal,
        onEntry: (entry) => {
          if (entry.type === 'check-started') say(stepText({ check: entry.label }));
        },
      },
      action,
    ),
  );
  if (result === 'queued')
    inform(t`A loop is running. It will do this for ${action.story} between two iterations.`);
  else if (action.kind !== 'retry') inform(done);
  else
    inform(done, {
      title: t`Run It Now`,
      command: 'ralph.runStory',
      args: [{ root: cwd, story: action.story }],
    });
}
