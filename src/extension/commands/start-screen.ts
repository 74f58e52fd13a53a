import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { prepareRun, splitLine, toFailure } from '../../core/api';
import type { Root } from '../roots/root';
import { type Loop, parseLoop } from '../runner/line';
import { requestFor } from '../runner/start';
import { failureNotice } from '../views/fixes';
import { withoutIcons, withoutLinks } from '../views/inert';
import { notify } from '../views/notify';
import { answer } from './call';
import { askForText } from './plan-edits';
import { CHANGES } from './start-choices';
import { type Outlook, type StartItem, startItems } from './start-items';

type Item = vscode.QuickPickItem & Pick<StartItem, 'does'> & { line?: string };

/** Asks which loop to start, and how. Enter alone starts the first one with the defaults. */
export async function startScreen(root: Root): Promise<Loop> {
  // What is shown comes from the files on disk.
  await vscode.workspace.saveAll(false);
  const hasPlan = root.status.plan ?? root.status.planFailure;
  let loop: Loop = { goal: { kind: hasPlan ? 'stories' : 'fix' }, flags: {} };
  for (;;) {
    const { does, line } = await answer(show(root, loop));
    if (line !== undefined) return onTopOf(loop, parseLoop(splitLine(line), root.root));
    if (!does) continue;
    switch (does.kind) {
      case 'start':
        return {
          ...loop,
          goal:
            does.loop === 'prompt'
              ? await askForPrompt()
              : does.loop === loop.goal.kind
                ? loop.goal
                : { kind: does.loop },
        };
      case 'command':
        void vscode.commands.executeCommand(does.command, { root: root.root });
        throw new vscode.CancellationError();
      case 'fail':
        notify(failureNotice(does.failure, root.root));
        throw new vscode.CancellationError();
      case 'read':
        await vscode.window.showWarningMessage(withoutLinks(does.text), { modal: true });
        break;
      case 'change':
        loop = (await CHANGES[does.setting](loop, root)) ?? loop;
    }
  }
}

function show(root: Root, loop: Loop): Promise<Item | undefined> {
  const pick = vscode.window.createQuickPick<Item>();
  let outlook: Outlook;
  const draw = (): void => {
    const [line, active] = [pick.value.trim(), pick.activeItems[0]?.label];
    pick.items = line ? [typedItem(line, root)] : startItems(root.status, loop, outlook).map(quickItem);
    // The settings arrive a moment late, and must not move the selection.
    const kept = pick.items.filter(({ label }) => label === active);
    if (kept.length > 0) pick.activeItems = kept;
  };
  pick.title = t`Start a Ralph loop in ${path.basename(root.root)}`;
  pick.placeholder = t`Press Enter to start, or type a prompt: "Add tests" --max-iterations 10`;
  pick.ignoreFocusOut = pick.busy = true;
  draw();
  pick.show();
  void prepareRun(requestFor(root, loop))
    .catch(toFailure)
    .then((result) => {
      [outlook, pick.busy] = [result, false];
      draw();
    });
  return new Promise<Item | undefined>((resolve) => {
    pick.onDidChangeValue(draw);
    // A fast typist's Enter can arrive before the list has been drawn again.
    pick.onDidAccept(() =>
      resolve(pick.value.trim() ? { label: '', line: pick.value } : (pick.selectedItems[0] ?? pick.items[0])),
    );
    pick.onDidHide(() => resolve(undefined));
  }).finally(() => pick.dispose());
}

function quickItem({ icon, label, description, detail, does }: StartItem): Item {
  if (!icon) return { label, kind: vscode.QuickPickItemKind.Separator };
  return {
    label: `$(${icon}) ${withoutIcons(label)}`,
    description: withoutIcons(description ?? ''),
    detail: detail && withoutIcons(detail),
    does,
  };
}

/** Says what a line would start, or what is wrong with it, while it is typed. */
function typedItem(line: string, root: Root): Item {
  try {
    const { goal } = parseLoop(splitLine(line), root.root);
    const labels = {
      stories: t`Run the stories`,
      fix: t`Fix until the checks pass`,
      prompt: t`Repeat this prompt`,
    };
    const description = goal.kind === 'prompt' ? withoutIcons(goal.prompt) : '';
    return { label: `$(play) ${labels[goal.kind]}`, description, alwaysShow: true };
  } catch (error) {
    const { message, remedy } = toFailure(error);
    return { label: `$(warning) ${withoutIcons(message)}`, detail: withoutIcons(remedy), alwaysShow: true };
  }
}

/** A typed line keeps what was chosen on the screen, unless it says otherwise. */
function onTopOf(chosen: Loop, typed: Loop): Loop {
  return {
    ...typed,
    flags: { ...chosen.flags, ...typed.flags },
    settings: chosen.settings,
    worktree: [typed, chosen].some(({ worktree }) => worktree),
  };
}

async function askForPrompt(): Promise<Loop['goal']> {
  const prompt = await askForText(
    t`Give the prompt that the agent gets in every iteration.`,
    t`Add tests until every public function has one`,
  );
  return { kind: 'prompt', prompt };
}
