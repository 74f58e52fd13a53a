import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  AGENT_NAMES,
  type Config,
  CONFIG_FILE,
  count,
  dotted,
  extrasOnOffer,
  type Failure,
  installedAgents,
  iterationCount,
  listed,
  type PreparedRun,
  sandboxText,
  toFailure,
  verifierLabel,
} from '../../core/api';
import { failureNotice, forEditor, remedyText } from '../dialogs/advice';
import { button, gitInitButton } from '../dialogs/buttons';
import { withoutLinks } from '../dialogs/inert';
import { nothing, notify, press } from '../dialogs/notify';
import { setInFile } from '../roots/config';
import type { Root } from '../roots/root';
import type { Loop } from '../runner/line';
import type { Ask, StartItem } from './items';

const item = (icon: string, label: string, description: string, ask: Ask): StartItem => ({
  icon,
  label,
  description,
  does: { ask },
});

/** Each setting as this run would have it, and how to change it. */
export function settingItems(root: Root, loop: Loop, prepared: PreparedRun): StartItem[] {
  const { agents, config, verifiers, maxIterations, uncommitted, warnings } = prepared;
  const askModel = typed(
    t`Name the model, or leave this empty for the configured one.`,
    (model) => ({ flags: { model: model || undefined } }),
    loop.flags.model,
  );
  const permissions = config.permissions === 'full' ? t`full: any command, without asking` : t`restricted`;
  const askPermissions = setting(root, 'permissions', [
    ['full', t`Full`, t`The agent runs any command without asking.`],
    [
      'restricted',
      t`Restricted`,
      t`The agent CLI's narrower mode. It may refuse commands that the work needs.`,
    ],
  ]);
  const askSandbox = setting(
    root,
    'sandbox',
    [true, false].map((on) => [on, sandboxText(on)]),
  );
  const askCap = typed(t`Stop after how many iterations?`, (text) => ({
    flags: { maxIterations: count(text, '') },
  }));
  const place = loop.worktree
    ? t`in a worktree, so that you can keep working`
    : t`in this folder: edits made outside this editor count as the agent's`;
  const files = uncommitted.length > 0 ? t`kept as they are: ${listed(uncommitted, 3)}` : t`none`;
  return [
    item('hubot', t`Agent`, agents.worker.agent.name, askAgent),
    item('chip', t`Model`, config.model ?? t`the agent's default`, askModel),
    item('shield', t`Permissions`, permissions, askPermissions),
    item('lock', t`Sandbox`, sandboxText(config.sandbox), askSandbox),
    item('beaker', t`Checks`, verifiers.map(verifierLabel).join(', ') || t`none yet`, askChecks),
    item('dashboard', t`Cap`, iterationCount(maxIterations), askCap),
    ...storyItems(root, loop, prepared),
    item('folder', t`Where`, place, askPlace),
    item('diff-modified', t`Uncommitted files`, files, askPlace),
    ...warnings.slice(0, 3).map((warning) => warningItem(forEditor(warning).text)),
  ];
}

function storyItems(root: Root, { goal, worktree }: Loop, { config, branch = '' }: PreparedRun): StartItem[] {
  if (goal.kind !== 'stories') return [];
  const baseline = config.baseline === 'tolerate' ? t`are tolerated` : t`are part of the work`;
  const askBaseline = setting(root, 'baseline', [
    ['improve', t`They Are the Work`, t`The run is complete only once the checks are green.`],
    ['tolerate', t`Tolerate Them`, t`They are ignored, and the report names them. New failures still count.`],
  ]);
  const askJobs = typed(t`Work on how many stories at once? Each gets a worktree.`, (text) => ({
    goal: { kind: 'stories', jobs: count(text, '') },
  }));
  const askBranch = setting(root, 'branch', [
    ['auto', t`Automatic`, t`The plan's branch, or a new one if you are on the default branch.`],
    ['current', t`The current branch`],
  ]);
  return [
    item('pulse', t`Failures at the start`, baseline, askBaseline),
    ...extrasOnOffer().map(({ key, name, gives, costs }) => {
      const ask = setting(root, key, [
        [true, dotted(t`On`, costs), gives],
        [false, t`Off`],
      ]);
      return item('verified', name, dotted(config[key] ? t`on` : t`off`, costs), ask);
    }),
    item('layers', t`Stories at once`, String(goal.jobs ?? 1), askJobs),
    item('git-branch', t`Branch`, worktree ? t`the worktree's own` : branch, askBranch),
  ];
}

const changingNothing =
  (act: () => Thenable<unknown>): Ask =>
  async () => {
    await act();
    return undefined;
  };

/** A line has no room for the whole of a warning. */
const warningItem = (text: string): StartItem =>
  item(
    'warning',
    text,
    '',
    changingNothing(() => vscode.window.showWarningMessage(withoutLinks(text), { modal: true })),
  );

/** Why a start would fail. What cannot be mended on this screen shows the whole error, with its button. */
export function obstacleItem({ root }: Root, failure: Failure): StartItem {
  const { code, message } = failure;
  if (code === 'no-agent') return item('warning', t`Agent`, message, askAgent);
  if (code === 'no-verifier') return item('warning', t`Checks`, message, askChecks);
  if (code === 'no-repository')
    return item(
      'warning',
      t`Initialize Repository`,
      message,
      changingNothing(() => press(gitInitButton())),
    );
  const ask = (): never => {
    notify(failureNotice(failure, root));
    throw new vscode.CancellationError();
  };
  return { icon: 'warning', label: message, detail: remedyText(failure), does: { ask } };
}

const askAgent: Ask = async () => {
  const installed = installedAgents();
  const agents = AGENT_NAMES.map((label) => ({
    label,
    description: installed.includes(label) ? t`installed` : '',
  }));
  const choice = await vscode.window.showQuickPick(agents);
  // One agent's model means nothing to another.
  return choice && { flags: { agent: choice.label, model: undefined } };
};

const askChecks: Ask = () =>
  typed(
    t`Give a command that exits with 0 when all is well, or leave this empty for the configured checks.`,
    (run) => ({ flags: { verifiers: run ? [{ run }] : undefined } }),
  )();

const askPlace: Ask = async () => {
  const here = t`Uncommitted files are neither lost nor committed, unless the agent edits them too.`;
  const away = t`The loop gets its own branch and folder, from your files as they are. You can keep working.`;
  const choice = await vscode.window.showQuickPick([
    { label: t`In this folder`, detail: here, worktree: false },
    { label: t`In a worktree`, detail: away, worktree: true },
  ]);
  return choice && { worktree: choice.worktree };
};

/** The runner has no flag for such a setting, so it cannot override the file. */
function setting<Key extends keyof Config>(
  root: Root,
  key: Key,
  values: [value: Config[Key], label: string, detail?: string][],
): Ask {
  return async () => {
    if (setInFile(root)[key] !== undefined) {
      await press(button('ralph.openConfig', { root: root.root }));
      nothing(t`"${key}" is set in ${CONFIG_FILE}. Change it there.`);
    }
    const choice = await vscode.window.showQuickPick(
      values.map(([value, label, detail]) => ({ label, detail, value })),
    );
    return choice && { settings: { [key]: choice.value } };
  };
}

/** `read` throws for a text that will not do. */
function typed(prompt: string, read: (text: string) => Partial<Loop>, value?: string): Ask {
  const validateInput = (text: string): string | undefined => {
    try {
      return void read(text.trim());
    } catch (error) {
      return toFailure(error).remedy;
    }
  };
  return async () => {
    const text = await vscode.window.showInputBox({ prompt, value, validateInput });
    return text === undefined ? undefined : read(text.trim());
  };
}
