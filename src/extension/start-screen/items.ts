import { t } from '@vscode/l10n';
import { dotted, type Failure, type PreparedRun, type Status } from '../../core/api';
import { remedyText } from '../dialogs/advice';
import type { Loop } from '../runner/line';
import { storiesOf } from '../views/story-rows';
import type { StartItem, Step } from './item';
import { agentItem, checksItem, settingItems } from './settings';

/** What a start would do, or why it would fail. Unset until that is known. */
export type Outlook = PreparedRun | Failure | undefined;

/** The lines of the start screen: the loops, then the settings for this run. */
export function startItems(status: Status, loop: Loop, outlook: Outlook, last?: string): StartItem[] {
  const start = (kind: 'stories' | 'fix'): Step => ({
    kind: 'start',
    change: kind === loop.goal.kind ? {} : { goal: { kind } },
  });
  const open = storiesOf(status).filter(({ state }) => state === 'open').length;
  const description = status.plan ? dotted(t`${open} open`, status.plan.path) : '';
  const stories: StartItem =
    (status.plan ?? status.planFailure)
      ? { icon: 'play', label: t`Run the stories`, description, does: start('stories') }
      : {
          icon: 'sparkle',
          label: t`Plan from a goal…`,
          description: t`There is no plan yet.`,
          does: { kind: 'draft' },
        };
  const others: StartItem[] = [
    { icon: 'tools', label: t`Fix until the checks pass`, does: start('fix') },
    { icon: 'sync', label: t`Repeat a prompt…`, does: { kind: 'ask-prompt' } },
  ];
  const loops = loop.goal.kind === 'stories' ? [stories, ...others] : [...others, stories];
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
    ...('code' in outlook ? [obstacle(outlook)] : settingItems(loop, outlook)),
  ];
}

/** What can be mended on this screen is offered here. Any other shows the whole error, with its button. */
function obstacle(failure: Failure): StartItem {
  const [{ code, message }, icon] = [failure, 'warning'];
  if (code === 'no-agent') return { ...agentItem(message), icon };
  if (code === 'no-verifier') return { ...checksItem(message), icon };
  return code === 'no-repository'
    ? { icon, label: t`Initialize Repository`, detail: message, does: { kind: 'init-repository' } }
    : { icon, label: message, detail: remedyText(failure), does: { kind: 'fail', failure } };
}
