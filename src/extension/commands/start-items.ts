import { t } from '@vscode/l10n';
import {
  dotted,
  type Extra,
  extrasOnOffer,
  type Failure,
  iterationCount,
  listed,
  type PreparedRun,
  sandboxText,
  type Status,
  verifierLabel,
} from '../../core/api';
import type { Loop } from '../runner/line';
import { forEditor } from '../views/advice';
import { remedyText } from '../views/fixes';
import { storiesOf } from '../views/story-rows';

export type Setting =
  | 'agent'
  | 'model'
  | 'permissions'
  | 'sandbox'
  | 'verifiers'
  | 'baseline'
  | 'cap'
  | Extra['key']
  | 'jobs'
  | 'branch'
  | 'place'
  | 'repository';

/** What a start would do, or why it would fail. Unset until that is known. */
export type Outlook = PreparedRun | Failure | undefined;

/** A line of the start screen. One with no icon is a heading. */
export interface StartItem {
  icon?: string;
  label: string;
  description?: string;
  /** A second line. */
  detail?: string;
  does?:
    | { kind: 'start'; loop: Loop['goal']['kind']; /** What has been typed of its prompt. */ text?: string }
    | { kind: 'typed'; loop: Loop }
    | { kind: 'recall'; line: string }
    | { kind: 'change'; setting: Setting }
    | { kind: 'read'; text: string }
    | { kind: 'fail'; failure: Failure }
    | { kind: 'command'; command: string };
}

export function startItems(status: Status, loop: Loop, outlook: Outlook, last?: string): StartItem[] {
  const open = storiesOf(status).filter(({ state }) => state === 'open').length;
  const stories: StartItem =
    (status.plan ?? status.planFailure)
      ? {
          icon: 'play',
          label: t`Run the stories`,
          description: status.plan ? dotted(t`${open} open`, status.plan.path) : '',
          does: { kind: 'start', loop: 'stories' },
        }
      : {
          icon: 'sparkle',
          label: t`Plan from a goal…`,
          description: t`There is no plan yet.`,
          does: { kind: 'command', command: 'ralph.planFromGoal' },
        };
  const fix: StartItem = {
    icon: 'tools',
    label: t`Fix until the checks pass`,
    does: { kind: 'start', loop: 'fix' },
  };
  const prompt: StartItem = {
    icon: 'sync',
    label: t`Repeat a prompt…`,
    does: { kind: 'start', loop: 'prompt' },
  };
  const loops = loop.goal.kind === 'stories' ? [stories, fix, prompt] : [fix, prompt, stories];
  if (last)
    loops.push({
      icon: 'history',
      label: t`Edit what you typed last`,
      description: last,
      does: { kind: 'recall', line: last },
    });
  if (!outlook) return loops;
  return [
    ...loops,
    { label: t`for this run` },
    ...('code' in outlook ? [obstacle(outlook)] : settings(loop, outlook)),
  ];
}

const change = (setting: Setting, icon: string, label: string, description: string): StartItem => ({
  icon,
  label,
  description,
  does: { kind: 'change', setting },
});

/** What can be mended on this screen is offered here. Any other shows the whole error, with its button. */
function obstacle(failure: Failure): StartItem {
  const { code, message } = failure;
  if (code === 'no-agent') return change('agent', 'warning', t`Agent`, message);
  if (code === 'no-verifier') return change('verifiers', 'warning', t`Checks`, message);
  if (code === 'no-repository')
    return { ...change('repository', 'warning', t`Initialize Repository`, ''), detail: message };
  return { icon: 'warning', label: message, detail: remedyText(failure), does: { kind: 'fail', failure } };
}

/** A line has no room for the whole of it. */
const warning = (text: string): StartItem => ({ icon: 'warning', label: text, does: { kind: 'read', text } });

function settings({ goal, worktree }: Loop, prepared: PreparedRun): StartItem[] {
  const { agents, config, verifiers, maxIterations, branch, uncommitted, warnings } = prepared;
  const checks = verifiers.map(verifierLabel).join(', ');
  const baseline = config.baseline === 'tolerate' ? t`are tolerated` : t`are part of the work`;
  const forStories =
    goal.kind === 'stories'
      ? [
          change('baseline', 'pulse', t`Failures at the start`, baseline),
          ...extrasOnOffer().map(({ key, name, costs }) =>
            change(key, 'verified', name, dotted(config[key] ? t`on` : t`off`, costs)),
          ),
          change('jobs', 'layers', t`Stories at once`, String(goal.jobs ?? 1)),
          change('branch', 'git-branch', t`Branch`, worktree ? t`the worktree's own` : (branch ?? '')),
        ]
      : [];
  return [
    change('agent', 'hubot', t`Agent`, agents.worker.agent.name),
    change('model', 'chip', t`Model`, config.model ?? t`the agent's default`),
    change(
      'permissions',
      'shield',
      t`Permissions`,
      config.permissions === 'full' ? t`full: any command, without asking` : t`restricted`,
    ),
    change('sandbox', 'lock', t`Sandbox`, sandboxText(config.sandbox)),
    change('verifiers', 'beaker', t`Checks`, checks || t`none yet`),
    change('cap', 'dashboard', t`Cap`, iterationCount(maxIterations)),
    ...forStories,
    change(
      'place',
      'folder',
      t`Where`,
      worktree
        ? t`in a worktree, so that you can keep working`
        : t`in this folder: edits made outside this editor count as the agent's`,
    ),
    change(
      'place',
      'diff-modified',
      t`Uncommitted files`,
      uncommitted.length > 0 ? t`kept as they are: ${listed(uncommitted, 3)}` : t`none`,
    ),
    ...warnings.slice(0, 3).map((text) => warning(forEditor(text).text)),
  ];
}
