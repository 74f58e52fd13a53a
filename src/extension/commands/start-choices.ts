import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  AGENT_NAMES,
  type Config,
  CONFIG_FILE,
  count,
  type Extra,
  extrasOnOffer,
  installedAgents,
  parseConfig,
  readIfPresent,
  requireMechanism,
  sandboxText,
  toFailure,
} from '../../core/api';
import type { Root } from '../roots/root';
import type { Loop } from '../runner/line';
import { inform } from '../views/notify';
import { reveal } from './open';
import type { Setting } from './start-items';

/** Asks for one setting, and gives the loop with it. Escape gives nothing, and goes back to the start screen. */
type Change = (loop: Loop, root: Root) => Promise<Loop | undefined>;

const chooseSandbox = setting('sandbox', () =>
  [true, false].map((value) => ({ label: sandboxText(value), value })),
);

const chooseExtra = (key: Extra['key']): Change =>
  setting(key, () => {
    const { gives, costs } = extrasOnOffer().find((extra) => extra.key === key) ?? {};
    return [
      { label: t`On`, description: costs, detail: gives, value: true },
      { label: t`Off`, value: false },
    ];
  });

export const CHANGES: Record<Setting, Change> = {
  agent: async (loop) => {
    const installed = installedAgents();
    const items = AGENT_NAMES.map((label) => ({
      label,
      description: installed.includes(label) ? t`installed` : '',
    }));
    const agent = (await vscode.window.showQuickPick(items, { placeHolder: t`Which agent?` }))?.label;
    // One agent's model means nothing to another.
    return agent && flag(loop, { agent, model: undefined });
  },
  model: async (loop) => {
    const model = await type(
      t`Name the model, or leave this empty for the configured one.`,
      loop.flags.model,
    );
    return model === undefined ? undefined : flag(loop, { model: model || undefined });
  },
  verifiers: async (loop) => {
    const run = await type(
      t`Give a command that exits with 0 when all is well, or leave this empty for the configured checks.`,
    );
    return run === undefined ? undefined : flag(loop, { verifiers: run ? [{ run }] : undefined });
  },
  cap: async (loop) => {
    const maxIterations = await askForCount(t`Stop after how many iterations?`);
    return maxIterations === undefined ? undefined : flag(loop, { maxIterations });
  },
  jobs: async (loop) => {
    const jobs = await askForCount(t`Work on how many stories at once? Each gets a worktree.`);
    return jobs === undefined ? undefined : { ...loop, goal: { kind: 'stories', jobs } };
  },
  place: async (loop) => {
    const choice = await vscode.window.showQuickPick([
      {
        label: t`In this folder`,
        detail: t`Uncommitted files are neither lost nor committed, unless the agent edits them too.`,
        worktree: false,
      },
      {
        label: t`In a worktree`,
        detail: t`The loop gets its own branch and folder, from your files as they are. You can keep working.`,
        worktree: true,
      },
    ]);
    return choice && { ...loop, worktree: choice.worktree };
  },
  repository: async (loop) => {
    await vscode.commands.executeCommand('git.init', true);
    return loop;
  },
  permissions: setting('permissions', () => [
    { label: t`Full`, detail: t`The agent runs any command without asking.`, value: 'full' },
    {
      label: t`Restricted`,
      detail: t`The agent CLI's narrower mode. It may refuse commands that the work needs.`,
      value: 'restricted',
    },
  ]),
  sandbox: async (loop, root) => {
    const changed = await chooseSandbox(loop, root);
    if (changed?.settings?.sandbox) await requireMechanism();
    return changed;
  },
  baseline: setting('baseline', () => [
    {
      label: t`They Are the Work`,
      detail: t`The run is complete only once the checks are green.`,
      value: 'improve',
    },
    {
      label: t`Tolerate Them`,
      detail: t`They are ignored, and the report names them. New failures still count.`,
      value: 'tolerate',
    },
  ]),
  testsFirst: chooseExtra('testsFirst'),
  goalCheck: chooseExtra('goalCheck'),
  branch: setting('branch', () => [
    {
      label: t`Automatic`,
      detail: t`The plan's branch, or a new one if you are on the default branch.`,
      value: 'auto',
    },
    { label: t`The current branch`, value: 'current' },
  ]),
};

/** What `.ralph/config.json` sets. That wins over the editor's settings. */
export function setInFile({ root }: Root): Partial<Config> {
  const file = path.join(root, CONFIG_FILE);
  const bytes = readIfPresent(file);
  return bytes ? parseConfig(file, bytes) : {};
}

const flag = (loop: Loop, flags: Partial<Config>): Loop => ({ ...loop, flags: { ...loop.flags, ...flags } });

/** A choice for which the runner has no flag, and which so cannot override the file. */
function setting<Key extends keyof Config>(
  key: Key,
  choices: () => (vscode.QuickPickItem & { value: Config[Key] })[],
): Change {
  return async (loop, root) => {
    if (setInFile(root)[key] !== undefined) {
      inform(t`"${key}" is set in ${CONFIG_FILE}. Change it there.`);
      await reveal({ file: path.join(root.root, CONFIG_FILE) });
      throw new vscode.CancellationError();
    }
    const choice = await vscode.window.showQuickPick(choices());
    return choice && { ...loop, settings: { ...loop.settings, [key]: choice.value } };
  };
}

const type = async (prompt: string, value?: string): Promise<string | undefined> =>
  (await vscode.window.showInputBox({ prompt, value }))?.trim();

async function askForCount(prompt: string): Promise<number | undefined> {
  const validateInput = (text: string): string | undefined => {
    try {
      count(text, '');
      return undefined;
    } catch (error) {
      return toFailure(error).remedy;
    }
  };
  const text = await vscode.window.showInputBox({ prompt, validateInput });
  return text === undefined ? undefined : count(text, '');
}
