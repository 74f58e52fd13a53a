import path from 'node:path';
import { t } from '@vscode/l10n';
import { causeText, type ErrorCode, type Failure } from '../../core/api';
import { distinctButtons, forEditor } from './advice';
import type { Button, Notice } from './notice';

const doctor = (): Button => ({ title: t`Check the Setup`, command: 'ralph.doctor' });
const config = (): Button => ({ title: t`Open Configuration`, command: 'ralph.openConfig' });
const help = (): Button => ({ title: t`Open Help`, command: 'ralph-loop-help' });
const log = (): Button => ({ title: t`Show Log`, command: 'ralph.showOutput' });

/** The buttons that lead to the fix. */
const FIXES: Record<ErrorCode, () => Button[]> = {
  usage: () => [help()],
  config: () => [config()],
  plan: () => [{ title: t`Open Plan`, command: 'ralph.openPlan' }],
  'no-plan': () => [
    { title: t`Plan from a Goal`, command: 'ralph.planFromGoal' },
    { title: t`Write a Story`, command: 'ralph.addStory' },
  ],
  'several-plans': () => [{ title: t`Choose a Plan`, command: 'ralph.choosePlan' }],
  'no-repository': () => [{ title: t`Initialize Repository`, command: 'git.init', args: [true] }],
  git: () => [{ title: t`Open Source Control`, command: 'workbench.view.scm', args: [] }],
  'no-agent': () => [doctor(), help()],
  agent: () => [doctor(), config()],
  // Its remedy names the command, which gets a button.
  login: () => [],
  permissions: () => [config()],
  'no-verifier': () => [config()],
  verifier: () => [config(), doctor()],
  busy: () => [
    { title: t`Show Terminal`, command: 'ralph.showTerminal' },
    { title: t`Cancel That Loop`, command: 'cancel-ralph' },
  ],
  disk: () => [log()],
  internal: () => [log()],
};

/** Remedies whose usual words name an option of the terminal. */
const REMEDIES: Partial<Record<ErrorCode, () => string>> = {
  'no-plan': () => t`Draft one from a goal, or write the first story.`,
  'several-plans': () => t`Choose the one to work on.`,
};

function remedyOf(
  { code, message, remedy, draftFrom }: Failure,
  root?: string,
): { text: string; buttons: Button[] } {
  const text =
    REMEDIES[code]?.() ?? (draftFrom === undefined ? remedy : t`An agent can draft stories from it.`);
  // Whoever has typed an option wrongly is told of options.
  return code === 'usage' && message.includes('--') ? { text, buttons: [] } : forEditor(text, root);
}

export const remedyText = (failure: Failure): string => remedyOf(failure).text;

export function failureNotice(failure: Failure, root: string | undefined): Notice {
  const { place, code, draftFrom } = failure;
  const buttons: Button[] = place
    ? [{ title: t`Open File`, command: 'ralph.openPlace', args: [place] }]
    : FIXES[code]().map((button) => ({ args: root === undefined ? [] : [{ root }], ...button }));
  if (draftFrom !== undefined) {
    const title = t`Draft Stories from ${path.basename(draftFrom)}`;
    buttons.unshift({ title, command: 'ralph.planFromDocument', args: [draftFrom] });
  }
  const remedy = remedyOf(failure, root);
  const text = `${causeText(failure, root ?? '')} ${remedy.text}`;
  return { level: 'error', text, buttons: distinctButtons(buttons.toSpliced(1, 0, ...remedy.buttons)) };
}
