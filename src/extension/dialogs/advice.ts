import path from 'node:path';
import { t } from '@vscode/l10n';
import { causeText, type ErrorCode, type Failure } from '../../core/api';
import { button, type Button, type ButtonId, gitInitButton, liveTestButton, type Notice } from './buttons';

// The core advises in the terminal's words. Flags and commands are never translated, so they are known in any language.

const SETTINGS: Record<string, string> = {
  agent: 'agent',
  model: 'model',
  verify: 'verifiers',
  sandbox: 'sandbox',
  'max-iterations': 'maxIterations',
  'max-hours': 'maxHours',
  'max-cost': 'maxCost',
  'max-tokens': 'maxTokens',
};
const FLAG = new RegExp(`--(${Object.keys(SETTINGS).join('|')})(?![\\w-])(?: "[^"]*")?`, 'g');

/** Each with the button that does the same in the editor. The first that matches counts. */
const COMMANDS: [RegExp, ButtonId | ((root?: string) => Button)][] = [
  [/--worktree/g, 'ralph.startInWorktree'],
  [/--plan(?: FILE)?/g, 'ralph.choosePlan'],
  [/--jobs/g, (root) => ({ ...button('ralph-loop', { root }), title: t`Stories at once` })],
  [/"git init"/g, gitInitButton],
  [/"ralph-loop cancel"/g, 'cancel-ralph'],
  [/"ralph-loop status"/g, 'ralph.stories.focus'],
  [/"ralph-loop (?:run|fix)"/g, 'ralph-loop'],
  [/"ralph-loop init --chat \w+"/g, 'ralph.setUpChat'],
  [/"ralph-loop doctor --live"/g, liveTestButton],
  [/"ralph-loop doctor"/g, 'ralph.doctor'],
  [/"ralph-loop plan --from-problems"/g, 'ralph.planFromProblems'],
  [/"ralph-loop plan"|ralph-loop plan "[^"]*"/g, 'ralph.planFromGoal'],
  [/ralph-loop run --story .*/g, 'ralph.runStory'],
];

/** The buttons that lead to the fix. */
const FIXES: Record<ErrorCode, (ButtonId | (() => Button))[]> = {
  usage: ['ralph-loop-help'],
  config: ['ralph.openConfig'],
  plan: ['ralph.openPlan'],
  'no-plan': ['ralph.planFromGoal', 'ralph.addStory'],
  'several-plans': ['ralph.choosePlan'],
  'no-repository': [gitInitButton],
  git: ['workbench.view.scm'],
  'no-agent': ['ralph.doctor', 'ralph-loop-help'],
  agent: ['ralph.doctor', 'ralph.openConfig'],
  // Its remedy names the command, which gets a button.
  login: [],
  permissions: ['ralph.openConfig'],
  'no-verifier': ['ralph.openConfig'],
  verifier: ['ralph.openConfig', 'ralph.doctor'],
  busy: ['ralph.showTerminal', 'cancel-ralph'],
  disk: ['ralph.showOutput'],
  internal: ['ralph.showOutput'],
};

const buttonIn = (root: string | undefined, which: (typeof COMMANDS)[number][1]): Button =>
  typeof which === 'string' ? button(which, { root }) : which(root);

/** Another program's command, which only a terminal can run. */
const SHELL_COMMAND =
  /(?<=["「]|\((?=\S+ install ))(?:git|gh|sudo|npm|pnpm|yarn|bun|dotnet|composer|uv|poetry|pip|pipenv|bundle|claude|codex|gemini|copilot|opencode|cursor-agent)(?: [^"」)\n]+)?(?=["」)])/;

/** Advice in the editor's words, and the buttons that follow it. */
export function forEditor(advice: string, root?: string): Omit<Notice, 'level'> {
  const buttons: Button[] = [];
  let text = advice;
  for (const [pattern, which] of COMMANDS) {
    text = text.replace(pattern, () => {
      const offered = buttonIn(root, which);
      buttons.push(offered);
      return `"${offered.title}"`;
    });
  }
  text = text.replace(FLAG, (_, flag: string) => {
    const setting = `ralph.${SETTINGS[flag] ?? ''}`;
    buttons.push(button('workbench.action.openSettings', setting));
    return t`the setting ${setting}`;
  });
  const command = SHELL_COMMAND.exec(text)?.[0];
  if (command) buttons.push(button('ralph.typeInTerminal', { root }, command));
  return { text, buttons };
}

function remedyOf({ code, message, remedy, draftFrom }: Failure, root?: string): Omit<Notice, 'level'> {
  // Whoever has typed an option wrongly is told of options.
  if (code === 'usage' && message.includes('--')) return { text: remedy, buttons: [] };
  if (code === 'no-plan') return forEditor(t`Draft one from a goal, or write the first story.`);
  if (code === 'several-plans') return forEditor(t`Choose the one to work on.`);
  return forEditor(draftFrom === undefined ? remedy : t`An agent can draft stories from it.`, root);
}

export const remedyText = (failure: Failure): string => remedyOf(failure).text;

export const reworded = (failure?: Failure): Failure | undefined =>
  failure && { ...failure, remedy: remedyText(failure) };

export function failureNotice(failure: Failure, root: string | undefined): Notice {
  const { place, code, draftFrom } = failure;
  const buttons = place ? [button('ralph.openPlace', place)] : FIXES[code].map((fix) => buttonIn(root, fix));
  if (draftFrom !== undefined) {
    const title = t`Draft Stories from ${path.basename(draftFrom)}`;
    buttons.unshift({ title, command: 'ralph.planFromDocument', args: [draftFrom] });
  }
  const remedy = remedyOf(failure, root);
  const text = `${causeText(failure, root ?? '')} ${remedy.text}`;
  // A notification has room for few buttons, and knows them by their titles.
  const byTitle = new Map(buttons.toSpliced(1, 0, ...remedy.buttons).map((each) => [each.title, each]));
  return { level: 'error', text, buttons: [...byTitle.values()].slice(0, 3) };
}
