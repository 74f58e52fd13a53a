import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { CONFIG_FILE, prepareRun, requireMechanism, toFailure } from '../../core/api';
import { failureNotice } from '../dialogs/advice';
import { answer, askForText, asText } from '../dialogs/ask';
import { button, gitInitButton } from '../dialogs/buttons';
import { withoutLinks } from '../dialogs/inert';
import { nothing, notify, press } from '../dialogs/notify';
import { setInFile } from '../roots/config';
import type { Root } from '../roots/root';
import type { Loop } from '../runner/line';
import { requestFor } from '../runner/start';
import type { StartItem, Step } from './item';
import { type Outlook, startItems } from './items';
import { typedItems } from './typed-items';

type Item = vscode.QuickPickItem & Pick<StartItem, 'does'>;

interface Taken {
  does: Step;
  /** What had been typed. */
  line: string;
}

/** Asks which loop to start, and how. Enter alone starts the first one with the defaults. */
export async function startScreen(root: Root, worktree?: true): Promise<Loop> {
  // What is shown comes from the files on disk.
  await vscode.workspace.saveAll(false);
  const hasPlan = root.status.plan ?? root.status.planFailure;
  let loop: Loop = { goal: { kind: hasPlan ? 'stories' : 'fix' }, flags: {}, worktree };
  for (let typed = ''; ;) {
    const { does, line } = await answer(show(root, loop, typed));
    typed = does.kind === 'recall' ? does.line : '';
    switch (does.kind) {
      case 'start':
        // Only a typed line has flags of its own.
        if (does.change.flags) root.remember('typed', line);
        return changed(loop, does.change);
      case 'ask-prompt': {
        if (does.text) root.remember('typed', does.text);
        const question = t`Give the prompt that the agent gets in every iteration.`;
        const prompt = await askForText(
          question,
          t`Add tests until every public function has one`,
          does.text,
        );
        root.remember('typed', prompt);
        return { ...loop, goal: { kind: 'prompt', prompt } };
      }
      case 'choose':
        loop = changed(loop, await askForChoice(root, does));
        if (loop.settings?.sandbox) await requireMechanism();
        break;
      case 'type':
        loop = changed(loop, await askForValue(does));
        break;
      case 'read':
        await vscode.window.showWarningMessage(withoutLinks(does.text), { modal: true });
        break;
      case 'init-repository':
        await press(gitInitButton());
        break;
      case 'draft':
        void press(button('ralph.planFromGoal', { root: root.root }));
        throw new vscode.CancellationError();
      case 'fail':
        notify(failureNotice(does.failure, root.root));
        throw new vscode.CancellationError();
      case 'recall':
    }
  }
}

const changed = (loop: Loop, change: Partial<Loop> = {}): Loop => ({
  ...loop,
  ...change,
  worktree: change.worktree ?? loop.worktree,
  flags: { ...loop.flags, ...change.flags },
  settings: { ...loop.settings, ...change.settings },
});

// After these two, Escape goes back to the start screen.

async function askForChoice(
  root: Root,
  { key, choices }: Step & { kind: 'choose' },
): Promise<Partial<Loop> | undefined> {
  if (key && setInFile(root)[key] !== undefined) {
    await press(button('ralph.openConfig', { root: root.root }));
    nothing(t`"${key}" is set in ${CONFIG_FILE}. Change it there.`);
  }
  return (await vscode.window.showQuickPick(choices()))?.change;
}

async function askForValue({
  prompt,
  value,
  read,
}: Step & { kind: 'type' }): Promise<Partial<Loop> | undefined> {
  const validateInput = (text: string): string | undefined => {
    try {
      read(text.trim());
      return undefined;
    } catch (error) {
      return toFailure(error).remedy;
    }
  };
  const text = await vscode.window.showInputBox({ prompt, value, validateInput });
  return text === undefined ? undefined : read(text.trim());
}

function show(root: Root, loop: Loop, typed: string): Promise<Taken | undefined> {
  const pick = vscode.window.createQuickPick<Item>();
  let outlook: Outlook;
  let drawn: string | undefined;
  const draw = (): void => {
    const [line, active] = [pick.value.trim(), pick.activeItems[0]?.label];
    const { worktree } = requestFor(root, loop);
    const items = startItems(root.status, { ...loop, worktree }, outlook, root.recall('typed'));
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
  return new Promise<Taken | undefined>((resolve) => {
    pick.onDidChangeValue(draw);
    pick.onDidAccept(() => {
      // A fast typist's Enter can arrive before the editor shows the new list.
      const { does } = pick.items.find((item) => item === pick.selectedItems[0]) ?? pick.items[0] ?? {};
      if (does) resolve({ does, line: pick.value });
    });
    pick.onDidHide(() => resolve(undefined));
  }).finally(() => pick.dispose());
}

function quickItem({ icon, ...item }: StartItem): Item {
  if (!icon) return { label: item.label, kind: vscode.QuickPickItemKind.Separator };
  const shown = asText(item);
  return { ...shown, label: `$(${icon}) ${shown.label}`, alwaysShow: true };
}
