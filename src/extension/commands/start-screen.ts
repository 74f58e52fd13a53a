import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { prepareRun, toFailure } from '../../core/api';
import type { Root } from '../roots/root';
import type { Loop } from '../runner/line';
import { requestFor } from '../runner/start';
import { failureNotice } from '../views/fixes';
import { withoutIcons, withoutLinks } from '../views/inert';
import { notify } from '../views/notify';
import { answer } from './call';
import { askForText } from './plan-edits';
import { CHANGES } from './start-choices';
import { type Outlook, type StartItem, startItems } from './start-items';
import { typedItems } from './typed-items';

type Item = vscode.QuickPickItem & Pick<StartItem, 'does'>;
type Choice = Required<Pick<StartItem, 'does'>> & { line: string };

/** Asks which loop to start, and how. Enter alone starts the first one with the defaults. */
export async function startScreen(root: Root, memory: vscode.Memento, worktree?: true): Promise<Loop> {
  // What is shown comes from the files on disk.
  await vscode.workspace.saveAll(false);
  const hasPlan = root.status.plan ?? root.status.planFailure;
  let loop: Loop = { goal: { kind: hasPlan ? 'stories' : 'fix' }, flags: {}, worktree };
  // A start may yet fail, and a long prompt should not have to be typed again.
  const key = `typed:${root.root}`;
  for (let typed = ''; ;) {
    const { does, line } = await answer(show(root, loop, typed, memory.get(key)));
    typed = does.kind === 'recall' ? does.line : '';
    switch (does.kind) {
      case 'typed':
        await memory.update(key, line);
        return onTopOf(loop, does.loop);
      case 'start': {
        if (does.loop !== 'prompt')
          return does.loop === loop.goal.kind ? loop : { ...loop, goal: { kind: does.loop } };
        if (does.text) await memory.update(key, does.text);
        const prompt = await askForPrompt(does.text);
        await memory.update(key, prompt);
        return { ...loop, goal: { kind: 'prompt', prompt } };
      }
      case 'recall':
        break;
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

function show(root: Root, loop: Loop, typed: string, last?: string): Promise<Choice | undefined> {
  const pick = vscode.window.createQuickPick<Item>();
  let outlook: Outlook;
  let drawn: string | undefined;
  const draw = (): void => {
    const [line, active] = [pick.value.trim(), pick.activeItems[0]?.label];
    const items = startItems(
      root.status,
      { ...loop, worktree: requestFor(root, loop).worktree },
      outlook,
      last,
    );
    pick.items = (line ? typedItems(line, items, root.root) : items).map(quickItem);
    // The settings arrive a moment late, and must not move the selection.
    const kept = line === drawn ? pick.items.filter(({ label }) => label === active) : [];
    pick.activeItems = [...kept, ...pick.items].slice(0, 1);
    drawn = line;
  };
  pick.value = typed;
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
  return new Promise<Choice | undefined>((resolve) => {
    pick.onDidChangeValue(draw);
    pick.onDidAccept(() => {
      // A fast typist's Enter can arrive before the editor shows the new list.
      const { does } = pick.items.find((item) => item === pick.selectedItems[0]) ?? pick.items[0] ?? {};
      if (does) resolve({ does, line: pick.value });
    });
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
    alwaysShow: true,
  };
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

const askForPrompt = (typed?: string): Promise<string> =>
  askForText(
    t`Give the prompt that the agent gets in every iteration.`,
    t`Add tests until every public function has one`,
    typed,
  );
