import path from 'node:path';
import { readIfPresent, replaceFile } from '../process/files';
import { editText } from '../text/decode';

export const GOAL_FILE = '.ralph/goal.md';

/** Keeps what the user asked for. An earlier goal stays above it, as its stories stay in the plan. */
export function saveGoal(root: string, goal: string): void {
  const file = path.join(root, GOAL_FILE);
  const added = goal.replaceAll('\r\n', '\n').trim();
  const add = (text: string): string =>
    `\n${text.trim()}\n`.includes(`\n${added}\n`) ? text : `${text.trimEnd()}\n\n${added}\n`.trimStart();
  replaceFile(file, editText(readIfPresent(file) ?? Buffer.alloc(0), add));
}
