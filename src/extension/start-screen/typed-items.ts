import { t } from '@vscode/l10n';
import { splitLine, toFailure } from '../../core/api';
import { runnerArguments } from '../runner/arguments';
import { type Loop, parseLoop } from '../runner/line';
import type { StartItem } from './items';

/**
 * The start screen once something is typed. Enter takes the first line, and starts a prompt loop only for a prompt
 * in quotes or with options. Other words filter the screen's `items`, and become a prompt only by choice.
 */
export function typedItems(line: string, items: StartItem[], root: string): StartItem[] {
  const words = line.normalize('NFKC').toLowerCase().split(/\s+/);
  const matching = items.filter(
    ({ does, label }) => does && words.every((word) => label.normalize('NFKC').toLowerCase().includes(word)),
  );
  const asPrompt: StartItem = {
    icon: 'edit',
    label: t`Use this as a prompt…`,
    description: line,
    does: { prompt: line },
  };
  let loop: Loop;
  try {
    loop = parseLoop(splitLine(line), root);
  } catch (error) {
    const { message, remedy } = toFailure(error);
    return [{ icon: 'warning', label: message, detail: remedy }, asPrompt];
  }
  const { goal } = loop;
  const start = { icon: 'play', does: { start: loop } };
  if (goal.kind !== 'prompt')
    return [{ ...start, label: goal.kind === 'fix' ? t`Fix until the checks pass` : t`Run the stories` }];
  const isQuoted = splitLine(line).at(-1) === goal.prompt && !line.endsWith(goal.prompt);
  const hasOptions =
    runnerArguments(loop, '').length >
    runnerArguments({ goal: { kind: 'prompt', prompt: '' }, flags: {} }, '').length;
  return isQuoted || hasOptions
    ? [{ ...start, label: t`Repeat this prompt`, description: goal.prompt }, asPrompt]
    : [...matching, asPrompt];
}
