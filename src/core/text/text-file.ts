import fs from 'node:fs';
import { t } from '@vscode/l10n';
import { RalphError, systemCode } from '../error';
import { decodeText } from './decode';

/** The text of a file that was named on the command line, however it was saved. */
export function readTextFile(file: string): string {
  const refuse = (cause: string): RalphError =>
    new RalphError('usage', cause, t`Name a text file that says what to do.`, { file });
  let bytes: Buffer;
  try {
    bytes = fs.readFileSync(file);
  } catch (error) {
    const code = systemCode(error) ?? '';
    throw refuse(code === 'ENOENT' ? t`There is no such file.` : t`The file cannot be read (${code}).`);
  }
  const text = decodeText(bytes);
  if (text.includes('\0')) throw refuse(t`The file is not text.`);
  if (!text.trim()) throw refuse(t`The file is empty.`);
  return text.replace(/\r\n?/g, '\n');
}

/** A loop's prompt, from the words or the file that was given. With neither, the loop is on the plan. */
export function promptFrom(words: string | undefined, file: string | undefined): string | undefined {
  if (words === undefined) return file && readTextFile(file);
  if (file)
    throw new RalphError('usage', t`There are two prompts.`, t`Give either a prompt or --prompt-file.`);
  if (words.trim()) return words;
  const remedy = t`Say what to do, or leave the prompt out to work through the plan.`;
  throw new RalphError('usage', t`The prompt is empty.`, remedy);
}
