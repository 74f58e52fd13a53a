import { t } from '@vscode/l10n';
import {
  AGENT_NAMES,
  type Config,
  count,
  dotted,
  extrasOnOffer,
  installedAgents,
  iterationCount,
  listed,
  type PreparedRun,
  sandboxText,
  verifierLabel,
} from '../../core/api';
import { forEditor } from '../dialogs/advice';
import type { Loop } from '../runner/line';
import type { Choice, StartItem, Step } from './item';

const item = (icon: string, label: string, description: string, does: Step): StartItem => ({
  icon,
  label,
  description,
  does,
});

const type = (prompt: string, read: (text: string) => Partial<Loop>, value?: string): Step => ({
  kind: 'type',
  prompt,
  read,
  value,
});

function setting<Key extends keyof Config>(
  key: Key,
  ...values: [value: Config[Key], label: string, detail?: string][]
): Step {
  const choices = values.map(([value, label, detail]) => ({
    label,
    detail,
    change: { settings: { [key]: value } },
  }));
  return { kind: 'choose', key, choices: () => choices };
}

export function agentItem(description: string): StartItem {
  const choices = (installed = installedAgents()): Choice[] =>
    AGENT_NAMES.map((agent) => ({
      label: agent,
      description: installed.includes(agent) ? t`installed` : '',
      // One agent's model means nothing to another.
      change: { flags: { agent, model: undefined } },
    }));
  return item('hubot', t`Agent`, description, { kind: 'choose', choices });
}

export function checksItem(description: string): StartItem {
  const prompt = t`Give a command that exits with 0 when all is well, or leave this empty for the configured checks.`;
  const ask = type(prompt, (run) => ({ flags: { verifiers: run ? [{ run }] : undefined } }));
  return item('beaker', t`Checks`, description, ask);
}

/** Each setting as this run would have it, and how to change it. */
export function settingItems(loop: Loop, prepared: PreparedRun): StartItem[] {
  const { agents, config, verifiers, maxIterations, uncommitted, warnings } = prepared;
  const askModel = type(
    t`Name the model, or leave this empty for the configured one.`,
    (model) => ({ flags: { model: model || undefined } }),
    loop.flags.model,
  );
  const permissions = config.permissions === 'full' ? t`full: any command, without asking` : t`restricted`;
  const askPermissions = setting(
    'permissions',
    ['full', t`Full`, t`The agent runs any command without asking.`],
    [
      'restricted',
      t`Restricted`,
      t`The agent CLI's narrower mode. It may refuse commands that the work needs.`,
    ],
  );
  const askSandbox = setting('sandbox', [true, sandboxText(true)], [false, sandboxText(false)]);
  const askCap = type(t`Stop after how many iterations?`, (text) => ({
    flags: { maxIterations: count(text, '') },
  }));
  const place = loop.worktree
    ? t`in a worktree, so that you can keep working`
    : t`in this folder: edits made outside this editor count as the agent's`;
  const files = uncommitted.length > 0 ? t`kept as they are: ${listed(uncommitted, 3)}` : t`none`;
  return [
    agentItem(agents.worker.agent.name),
    item('chip', t`Model`, config.model ?? t`the agent's default`, askModel),
    item('shield', t`Permissions`, permissions, askPermissions),
    item('lock', t`Sandbox`, sandboxText(config.sandbox), askSandbox),
    checksItem(verifiers.map(verifierLabel).join(', ') || t`none yet`),
    item('dashboard', t`Cap`, iterationCount(maxIterations), askCap),
    ...storyItems(loop, prepared),
    item('folder', t`Where`, place, { kind: 'choose', choices: places }),
    item('diff-modified', t`Uncommitted files`, files, { kind: 'choose', choices: places }),
    // A line has no room for the whole of a warning.
    ...warnings
      .slice(0, 3)
      .map((warning) => forEditor(warning).text)
      .map((text) => item('warning', text, '', { kind: 'read', text })),
  ];
}

function storyItems({ goal, worktree }: Loop, { config, branch = '' }: PreparedRun): StartItem[] {
  if (goal.kind !== 'stories') return [];
  const baseline = config.baseline === 'tolerate' ? t`are tolerated` : t`are part of the work`;
  const askBaseline = setting(
    'baseline',
    ['improve', t`They Are the Work`, t`The run is complete only once the checks are green.`],
    ['tolerate', t`Tolerate Them`, t`They are ignored, and the report names them. New failures still count.`],
  );
  const askJobs = type(t`Work on how many stories at once? Each gets a worktree.`, (text) => ({
    goal: { kind: 'stories', jobs: count(text, '') },
  }));
  const askBranch = setting(
    'branch',
    ['auto', t`Automatic`, t`The plan's branch, or a new one if you are on the default branch.`],
    ['current', t`The current branch`],
  );
  return [
    item('pulse', t`Failures at the start`, baseline, askBaseline),
    ...extrasOnOffer().map(({ key, name, gives, costs }) => {
      const ask = setting(key, [true, dotted(t`On`, costs), gives], [false, t`Off`]);
      return item('verified', name, dotted(config[key] ? t`on` : t`off`, costs), ask);
    }),
    item('layers', t`Stories at once`, String(goal.jobs ?? 1), askJobs),
    item('git-branch', t`Branch`, worktree ? t`the worktree's own` : branch, askBranch),
  ];
}

const places = (): Choice[] => [
  {
    label: t`In this folder`,
    detail: t`Uncommitted files are neither lost nor committed, unless the agent edits them too.`,
    change: { worktree: false },
  },
  {
    label: t`In a worktree`,
    detail: t`The loop gets its own branch and folder, from your files as they are. You can keep working.`,
    change: { worktree: true },
  },
];
