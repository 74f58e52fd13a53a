import { t } from '@vscode/l10n';
import type { Button } from './notice';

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
const COMMANDS: [RegExp, (root?: string) => Button][] = [
  [/--worktree/g, () => ({ title: t`Start in a Worktree`, command: 'ralph.startInWorktree' })],
  [/--plan(?: FILE)?/g, () => ({ title: t`Choose a Plan`, command: 'ralph.choosePlan' })],
  [/--jobs/g, () => ({ title: t`Stories at once`, command: 'ralph-loop' })],
  [/"git init"/g, () => ({ title: t`Initialize Repository`, command: 'git.init', args: [true] })],
  [/"ralph-loop cancel"/g, () => ({ title: t`Cancel That Loop`, command: 'cancel-ralph' })],
  [/"ralph-loop status"/g, () => ({ title: t`Show the stories`, command: 'ralph.stories.focus', args: [] })],
  [/"ralph-loop (?:run|fix)"/g, () => ({ title: t`Start a Loop`, command: 'ralph-loop' })],
  [/"ralph-loop init --chat \w+"/g, () => ({ title: t`Set Up Loops in a Chat`, command: 'ralph.setUpChat' })],
  [
    /"ralph-loop doctor --live"/g,
    (root) => ({
      title: t`Test the Agent with One Call`,
      command: 'ralph.doctor',
      args: [{ root }, '--live'],
    }),
  ],
  [/"ralph-loop doctor"/g, () => ({ title: t`Check the Setup`, command: 'ralph.doctor' })],
  [
    /"ralph-loop plan --from-problems"/g,
    () => ({ title: t`Plan from Problems`, command: 'ralph.planFromProblems' }),
  ],
  [
    /"ralph-loop plan"|ralph-loop plan "[^"]*"/g,
    () => ({ title: t`Plan from a Goal`, command: 'ralph.planFromGoal' }),
  ],
  [/ralph-loop run --story .*/g, () => ({ title: t`Run Only This Story`, command: 'ralph.runStory' })],
];

/** Another program's command, which only a terminal can run. */
const SHELL_COMMAND =
  /(?<=["「]|\((?=\S+ install ))(?:git|gh|sudo|npm|pnpm|yarn|bun|dotnet|composer|uv|poetry|pip|pipenv|bundle|claude|codex|gemini|copilot|opencode|cursor-agent)(?: [^"」)\n]+)?(?=["」)])/;

/** Advice in the editor's words, and the buttons that follow it. */
export function forEditor(advice: string, root?: string): { text: string; buttons: Button[] } {
  const buttons: Button[] = [];
  let text = advice;
  for (const [pattern, buttonFor] of COMMANDS) {
    text = text.replace(pattern, () => {
      const button = { args: [{ root }], ...buttonFor(root) };
      buttons.push(button);
      return `"${button.title}"`;
    });
  }
  text = text.replace(FLAG, (_, flag: string) => {
    const setting = `ralph.${SETTINGS[flag] ?? ''}`;
    buttons.push({ title: t`Open Settings`, command: 'workbench.action.openSettings', args: [setting] });
    return t`the setting ${setting}`;
  });
  const command = SHELL_COMMAND.exec(text)?.[0];
  if (command)
    buttons.push({
      title: t`Type It in a Terminal`,
      command: 'ralph.typeInTerminal',
      args: [{ root }, command],
    });
  return { text, buttons };
}

/** A notification has room for few buttons, and knows them by their titles. */
export const distinctButtons = (buttons: Button[]): Button[] =>
  buttons
    .filter(({ title }, index) => buttons.findIndex((each) => each.title === title) === index)
    .slice(0, 3);
