import { t } from '@vscode/l10n';
import { orNothing, RalphError } from '../error';
import { readIfPresent, removePath, replaceFile } from '../process/files';

/** The version of every format that the loop stores. */
export const VERSION = 1;

export function checkVersion(version: unknown, file: string): void {
  if (typeof version !== 'number' || version <= VERSION) return;
  throw new RalphError('config', t`This was written by a newer Ralph Loop.`, t`Update Ralph Loop.`, { file });
}

export function parseJson(text: string): object | undefined {
  const value = orNothing((): unknown => JSON.parse(text));
  return typeof value === 'object' && value !== null ? value : undefined;
}

export function store(file: string, value: object): void {
  replaceFile(file, JSON.stringify({ version: VERSION, value }));
}

/** What `store` wrote. A file that is missing or damaged holds nothing. */
export function retrieve(file: string): unknown {
  const stored: { version?: unknown; value?: unknown } | undefined = parseJson(
    readIfPresent(file)?.toString() ?? '',
  );
  checkVersion(stored?.version, file);
  return stored?.value;
}

/** Removes a stored file, for the layers that may remove no other. */
export const discard = (file: string): void => removePath(file);
