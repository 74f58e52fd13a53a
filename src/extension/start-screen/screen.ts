import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { prepareRun, requireMechanism, toFailure } from '../../core/api';
import { answer, askForText, asText } from '../dialogs/ask';
import { button } from '../dialogs/buttons';
import { press } from '../dialogs/notify';
import type { Root } from '../roots/root';
import type { Loop } from '../runner/line';
import { requestFor } from '../runner/start';
import { loopItems, type StartItem, type Step } from './items';
import { obstacleItem, settingItems } from './settings';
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
    if ('start' in does) {
      // Only a typed line has flags of its own.
      if (does.start.flags) root.remember('typed', line);
      return changed(loop, does.start);
    }
    if ('prompt' in does)
      return { ...loop, goal: { kind: 'prompt', prompt: await askForPrompt(root, does.prompt) } };
    if ('draft' in does) {
      void press(button('ralph.planFromGoal', { root: root.root }));
      throw new vscode.CancellationError();
    }
    typed = 'recall' in does ? does.recall : '';
    if ('ask' in does) loop = changed(loop, await does.ask());
    if (loop.settings?.sandbox) await requireMechanism();
  }
}

const changed = (loop: Loop, change: Partial<Loop> = {}): Loop => ({
  ...loop,
  ...change,
  worktree: change.worktree ?? loop.worktree,
  flags: { ...loop.flags, ...change.flags },
  settings: { ...loop.settings, ...change.settings },
});

async function askForPrompt(root: Root, begun: string): Promise<string> {
  if (begun) root.remember('typed', begun);
  const question = t`Give the prompt that the agent gets in every iteration.`;
  const prompt = await askForText(question, t`Add tests until every public function has one`, begun);
  root.remember('typed', prompt);
  return prompt;
}

function show(root: Root, loop: Loop, typed: string): Promise<Taken | undefined> {
  const pick = vscode.window.createQuickPick<Item>();
  const request = requestFor(root, loop);
  const items = loopItems(root.status, loop, root.recall('typed'));
  let drawn: string | undefined;
  const draw = (): void => {
    const [line, active] = [pick.value.trim(), pick.activeItems[0]?.label];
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
  void prepareRun(request)
    .then((prepared) => settingItems(root, { ...loop, worktree: request.worktree }, prepared))
    .catch((error: unknown) => [obstacleItem(root, toFailure(error))])
    .then((settings) => {
      items.push({ label: t`for this run` }, ...settings);
      pick.busy = false;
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
