import fs from 'node:fs';
import { t } from '@vscode/l10n';
import { RalphError, systemCode } from '../core/error';
import { decodeLines } from '../core/process/decode';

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
  const text = decode(bytes).replace(/^\ufeff/, '');
  if (text.includes('\0')) throw refuse(t`The file is not text.`);
  if (!text.trim()) throw refuse(t`The file is empty.`);
  return text.replace(/\r\n?/g, '\n');
}

function decode(bytes: Buffer): string {
  const utf16 = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  return utf16 ? new TextDecoder(utf16).decode(bytes) : decodeLines(bytes);
}
