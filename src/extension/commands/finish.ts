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
  removeSpentWorktree,
} from '../../core/api';
import type { Root } from '../roots/root';
import { consentToCommands } from '../runner/consent';
import { stepText } from '../views/attempt-rows';
import type { Button } from '../views/notice';
import { inform, notify, withProgress } from '../views/notify';
import type { Target } from '../views/row';
import { answer, type Call } from './call';
import { start } from './loops';

export async function finishBranch(call: Call): Promise<void> {
  const root = await call.root();
  const finishing = await prepare(call, root);
  const step = await askForStep(finishing);
  const result = await withProgress(t`Finishing ${finishing.branch}`, (signal, say) =>
    finish(finishing, step, {
      signal,
      onEntry: (entry) => {
        if (entry.type === 'check-started') say(stepText({ check: entry.label }));
        if (entry.type === 'notice') say(entry.text);
      },
    }),
  );
  const isRed = result.kind === 'red';
  const [first, ...rest] = result.sentences;
  const text = [first, ...(isRed ? [`(${listed(result.failures, 3)})`] : []), ...rest].join(' ');
  notify({
    level: isRed ? 'warning' : 'info',
    text,
    buttons: buttonsFor(result, step, { root: root.root, run: call.target.run }),
  });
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

async function prepare({ workbench, target }: Call, root: Root): Promise<Finishing> {
  await vscode.workspace.saveAll(false);
  const request = {
    cwd: root.root,
    planFile: root.planFile,
    flags: {},
    settings: root.settings(),
    run: target.run,
  };
  const finishing = await prepareFinish(request);
  await consentToCommands(workbench, root, finishing.commands);
  return finishing;
}

async function askForStep(finishing: Finishing): Promise<FinishStep> {
  const { branch, base } = finishing;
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
  const question = vscode.window.showInformationMessage(
    t`Finish ${branch}?`,
    { modal: true, detail },
    ...steps,
  );
  return (await answer(question)).step;
}

function buttonsFor(result: Finished, step: FinishStep, target: Target): Button[] {
  switch (result.kind) {
    case 'green':
      return [];
    case 'red':
      return [
        ...(result.lacksSetup
          ? [{ title: t`Open Configuration`, command: 'ralph.openConfig', args: [target] }]
          : []),
        { title: t`Fix It on a New Branch`, command: 'ralph.fixBranch', args: [target, step] },
      ];
    case 'merged':
      return result.spent.length === 0
        ? []
        : [
            {
              title: t`Remove the Worktree`,
              command: 'ralph.removeWorktree',
              args: [target, ...result.spent],
            },
          ];
    case 'pull-request':
      return [{ title: t`Open in Browser`, command: 'vscode.open', args: [vscode.Uri.parse(result.url)] }];
  }
}
