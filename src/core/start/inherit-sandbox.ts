import { t } from '@vscode/l10n';
import type { Config } from '../config/config';
import type { Project } from '../git/project';
import { canSandbox } from '../sandbox/mechanism';
import { StatusReader } from '../status/read';

/** The sandbox that the latest run had, so that what its agent wrote stays confined after it. */
export async function inheritSandbox(
  { root }: Project,
  warn: (text: string) => void,
): Promise<Config['sandbox']> {
  const sandbox = new StatusReader(root).read().run?.sandbox ?? false;
  if (!sandbox || (await canSandbox())) return sandbox;
  warn(t`The last run had a sandbox, which cannot be had here. Its checks and hooks now run without one.`);
  return false;
}
