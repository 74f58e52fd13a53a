import { t } from '@vscode/l10n';

export interface Button {
  title: string;
  command: string;
  args: unknown[];
}

export interface Notice {
  level: 'info' | 'warning' | 'error';
  text: string;
  buttons: Button[];
}

/** What a button for a command says, in a notification, in advice or on a page. */
const TITLES = {
  'ralph-loop': () => t`Start a Loop`,
  'ralph.startInWorktree': () => t`Start in a Worktree`,
  'ralph.runStory': () => t`Run Only This Story`,
  'ralph.resume': () => t`Resume`,
  'ralph.tolerate': () => t`Tolerate Them`,
  'cancel-ralph': () => t`Cancel That Loop`,
  'ralph.answer': () => t`Answer…`,
  'ralph.approve': () => t`Approve`,
  'ralph.retry': () => t`Retry…`,
  'ralph.skip': () => t`Skip`,
  'ralph.finish': () => t`Finish…`,
  'ralph.fixBranch': () => t`Fix It on a New Branch`,
  'ralph.removeWorktree': () => t`Remove the Worktree`,
  'ralph.addStory': () => t`Write a Story`,
  'ralph.choosePlan': () => t`Choose a Plan`,
  'ralph.planFromGoal': () => t`Plan from a Goal`,
  'ralph.planFromProblems': () => t`Plan from Problems`,
  'ralph.reviewDraft': () => t`Review the Draft`,
  'ralph.setUpChat': () => t`Set Up Loops in a Chat`,
  'ralph.doctor': () => t`Check the Setup`,
  'ralph.showReport': () => t`Open Report`,
  'ralph.copyReport': () => t`Copy as Markdown`,
  'ralph.keepLesson': () => t`Add to AGENTS.md`,
  'ralph.showDiff': () => t`Show Changes`,
  'ralph.showTerminal': () => t`Show Terminal`,
  'ralph.showLog': () => t`Show Log`,
  'ralph.showOutput': () => t`Show Log`,
  'ralph.openPlan': () => t`Open Plan`,
  'ralph.openConfig': () => t`Open Configuration`,
  'ralph.openPlace': () => t`Open File`,
  'ralph.typeInTerminal': () => t`Type It in a Terminal`,
  'ralph-loop-help': () => t`Open Help`,
  'ralph.stories.focus': () => t`Show the stories`,
  'vscode.open': () => t`Open in Browser`,
  'vscode.openFolder': () => t`Open Folder`,
  'workbench.action.openSettings': () => t`Open Settings`,
  'workbench.trust.manage': () => t`Manage Workspace Trust`,
  'workbench.view.scm': () => t`Open Source Control`,
};

export type ButtonId = keyof typeof TITLES;

export const button = (command: ButtonId, ...args: unknown[]): Button => ({
  title: TITLES[command](),
  command,
  args,
});

export const gitInitButton = (): Button => ({
  title: t`Initialize Repository`,
  command: 'git.init',
  args: [true],
});

export const liveTestButton = (root?: string): Button => ({
  ...button('ralph.doctor', { root }, '--live'),
  title: t`Test the Agent with One Call`,
});
