import { t } from '@vscode/l10n';
import { dotted, type Status } from '../../core/api';
import type { Loop } from '../runner/line';
import { storiesOf } from '../views/story-rows';

/** Asks for a change to this run. It gives nothing after Escape. */
export type Ask = () => Promise<Partial<Loop> | undefined>;

/** What taking a line does. `prompt` is the text to ask for a prompt with, and `recall` one to put in the box. */
export type Step =
  { start: Partial<Loop> } | { ask: Ask } | { prompt: string } | { recall: string } | { draft: true };

/** A line of the start screen. One with no icon is a heading. */
export interface StartItem {
  icon?: string;
  label: string;
  description?: string;
  /** A second line. */
  detail?: string;
  does?: Step;
}

/** The loops on offer. Enter takes the first. */
export function loopItems(status: Status, { goal }: Loop, last?: string): StartItem[] {
  const items: StartItem[] = [
    { icon: 'tools', label: t`Fix until the checks pass`, does: { start: { goal: { kind: 'fix' } } } },
    { icon: 'sync', label: t`Repeat a prompt…`, does: { prompt: '' } },
  ];
  if (goal.kind === 'stories') {
    const open = storiesOf(status).filter(({ state }) => state === 'open').length;
    const description = status.plan ? dotted(t`${open} open`, status.plan.path) : '';
    items.unshift({ icon: 'play', label: t`Run the stories`, description, does: { start: {} } });
  } else {
    const description = t`There is no plan yet.`;
    items.push({ icon: 'sparkle', label: t`Plan from a goal…`, description, does: { draft: true } });
  }
  if (last)
    items.push({
      icon: 'history',
      label: t`Edit what you typed last`,
      description: last,
      does: { recall: last },
    });
  return items;
}
