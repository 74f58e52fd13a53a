import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';

// cmd.exe cannot work in \\server\share. It starts in the Windows folder instead, and so would every verifier.

const isOnShare = (file: string): boolean => file.startsWith('\\\\');

/** Resolves links as `resolve` does, but keeps the letter of a network drive, which Windows turns into the share. */
export function keepingDrive(file: string, resolve: (file: string) => string): string {
  const real = resolve(file);
  const drive = /^[a-z]:\\/i.exec(file)?.[0].toUpperCase();
  if (drive === undefined || !isOnShare(real)) return real;
  const below = path.win32.relative(resolve(drive), real);
  const isElsewhere = /^\.\.(\\|$)/.test(below) || path.win32.isAbsolute(below);
  return isElsewhere ? real : path.win32.join(drive, below);
}

export function requireDrive(root: string): void {
  if (!isOnShare(root)) return;
  throw new RalphError(
    'usage',
    t`${root} is a network path, where Windows cannot run the verifiers.`,
    t`Map the share to a drive letter, and open the project there. For a folder in WSL, run Ralph Loop inside WSL.`,
  );
}
