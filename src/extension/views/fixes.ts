import { t } from '@vscode/l10n';
import path from 'node:path';
import { causeText, type ErrorCode, type Failure } from '../../core/api';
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
  login: () => [{ title: t`Open a Terminal`, command: 'workbench.action.terminal.new', args: [] }],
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

export const remedyText = ({ code, remedy, draftFrom }: Failure): string =>
  REMEDIES[code]?.() ?? (draftFrom === undefined ? remedy : t`An agent can draft stories from it.`);

export function failureNotice(failure: Failure, root: string | undefined): Notice {
  const { place, code, draftFrom } = failure;
  const buttons: Button[] = place
    ? [{ title: t`Open File`, command: 'ralph.openPlace', args: [place] }]
    : FIXES[code]().map((button) => ({ args: root === undefined ? [] : [{ root }], ...button }));
  if (draftFrom !== undefined) {
    const title = t`Draft Stories from ${path.basename(draftFrom)}`;
    buttons.unshift({ title, command: 'ralph.planFromDocument', args: [draftFrom] });
  }
  return { level: 'error', text: `${causeText(failure, root ?? '')} ${remedyText(failure)}`, buttons };
}
