import path from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import { CONFIG_FILE } from '../config/load';
import { editFile } from './files';

/** Sets `"sandbox": true` in the configuration, and leaves the rest of the file as it is. */
export function turnOnSandbox(root: string): void {
  const options = { formattingOptions: { insertSpaces: true, tabSize: 2 }, getInsertionIndex: () => 0 };
  const edit = (text: string): string => applyEdits(text, modify(text, ['sandbox'], true, options));
  editFile(path.join(root, CONFIG_FILE), edit, '{}\n');
}
