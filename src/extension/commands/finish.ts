import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  findProject,
  finish,
  type Finished,
  type Finishing,
  type FinishStep,
  listed,
  looseEnds,
  prepareFinish,
  readMerge,
  removeSpentWorktree,
} from '../../core/api';
import { answer } from '../dialogs/ask';
import { button, type Button } from '../dialogs/buttons';
import { inform, nothing, warn, withProgress } from '../dialogs/notify';
import type { Root } from '../roots/root';
import { consent } from '../runner/consent';
import type { Target } from '../views/row';
import type { Call } from './call';
import { start } from './loops';

export async function finishBranch(call: Call): Promise<void> {
  const root = await call.root();
  const finishing = await prepare(call, root);
  const step = await askForStep(finishing);
  const result = await withProgress(t`Finishing ${finishing.branch}`, (watching) =>
    finish(finishing, step, watching),
  );
  const failures = result.kind === 'red' ? [`(${listed(result.failures, 3)})`] : [];
  (result.kind === 'red' ? warn : inform)(
    result.sentences.toSpliced(1, 0, ...failures).join(' '),
    ...buttonsFor(result, step, { root: root.root, run: call.target.run }),
  );
}

export async function fixBranch(call: Call): Promise<void> {
  const root = await call.root();
  await prepare(call, root);
  const finishing = call.texts[0] === 'merge' ? 'merge' : 'branch';
  await start(call, root, { goal: { kind: 'fix' }, flags: {}, planFile: root.planFile, finishing });
}

export async function removeWorktree(call: Call): Promise<void> {
  const { root } = await call.root();
  for (const top of call.texts) await removeSpentWorktree(findProject(root), top);
  inform(t`The worktree is removed. Its branch and its report stay.`);
}

async function prepare({ target }: Call, root: Root): Promise<Finishing> {
  await vscode.workspace.saveAll(false);
  const finishing = await prepareFinish({ ...root.where, run: target.run });
  await consent(root, { commands: finishing.commands });
  return finishing;
}

async function askForStep(finishing: Finishing): Promise<FinishStep> {
  const { home, source, branch, base } = finishing;
  if (base !== undefined && (await readMerge(home, branch)).isMerged) {
    // Merging again says the same, and offers the worktree for removal.
    return source.top === home.top ? nothing(t`${base} has all of ${branch} already.`) : 'merge';
  }
  const steps: (vscode.MessageItem & { step: FinishStep })[] = [{ title: t`Only Check`, step: 'check' }];
  if (base !== undefined)
    steps.unshift(
      { title: t`Merge into ${base}`, step: 'merge' },
      { title: t`Push and Open a Pull Request`, step: 'pr' },
    );
  const detail = [
    t`The checks run in a clean checkout first. If they are red, nothing changes.`,
    ...looseEnds(finishing, 5).map(({ title, items }) =>
      [`${title}:`, ...items.map((item) => `• ${item}`)].join('\n'),
    ),
  ].join('\n\n');
  const title = t`Finish ${branch}?`;
  return (await answer(vscode.window.showInformationMessage(title, { modal: true, detail }, ...steps))).step;
}

function buttonsFor(result: Finished, step: FinishStep, target: Target): Button[] {
  switch (result.kind) {
    case 'green':
      return [];
    case 'red':
      return [
        ...(result.lacksSetup ? [button('ralph.openConfig', target)] : []),
        button('ralph.fixBranch', target, step),
      ];
    case 'merged':
      return result.spent.length > 0 ? [button('ralph.removeWorktree', target, ...result.spent)] : [];
    case 'pull-request':
      return [button('vscode.open', vscode.Uri.parse(result.url))];
  }
}
