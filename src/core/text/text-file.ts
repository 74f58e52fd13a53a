import fs from 'node:fs';
import { t } from '@vscode/l10n';
import { type ErrorCode, RalphError, systemCode } from '../error';
import { decodeText } from './decode';

export function sizeFault(
  code: ErrorCode,
  file: string,
  bytes: number,
  megabytes: number,
): RalphError | undefined {
  if (bytes <= megabytes * 1024 * 1024) return undefined;
  return new RalphError(code, t`The file is larger than ${megabytes} MB.`, t`Shorten it, or split it.`, {
    file,
  });
}

/** A file that the user has named. Given a limit, it refuses unread what is larger, or may have no end. */
export function readNamedFile(code: ErrorCode, file: string, megabytes?: number): Buffer {
  const refusal = (cause: string): RalphError =>
    new RalphError(code, cause, t`Check the path, and that you may read the file.`, { file });
  try {
    if (megabytes === undefined) return fs.readFileSync(file);
    const stats = fs.statSync(file);
    const fault = stats.isFile()
      ? sizeFault(code, file, stats.size, megabytes)
      : refusal(t`It is not a file.`);
    if (fault) throw fault;
    return fs.readFileSync(file);
  } catch (error) {
    if (error instanceof RalphError) throw error;
    const cause = systemCode(error) ?? '';
    throw refusal(cause === 'ENOENT' ? t`There is no such file.` : t`The file cannot be read (${cause}).`);
  }
}

/** The text of a file that was named on the command line, however it was saved. */
export function readTextFile(file: string): string {
  const text = decodeText(readNamedFile('usage', file));
  if (text.trim() && !text.includes('\0')) return text.replace(/\r\n?/g, '\n');
  const cause = text.trim() ? t`The file is not text.` : t`The file is empty.`;
  throw new RalphError('usage', cause, t`Name a text file that says what to do.`, { file });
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
