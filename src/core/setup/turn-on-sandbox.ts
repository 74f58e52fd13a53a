import path from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import { CONFIG_FILE } from '../config/load';
import { readIfPresent, replaceFile } from '../process/files';
import { editText } from '../text/decode';

/** Sets `"sandbox": true` in the configuration, and leaves the rest of the file as it is. */
export function turnOnSandbox(root: string): void {
  const file = path.join(root, CONFIG_FILE);
  const options = { formattingOptions: { insertSpaces: true, tabSize: 2 }, getInsertionIndex: () => 0 };
  const edit = (text: string): string => applyEdits(text, modify(text, ['sandbox'], true, options));
  replaceFile(file, editText(readIfPresent(file) ?? Buffer.from('{}\n'), edit));
}
