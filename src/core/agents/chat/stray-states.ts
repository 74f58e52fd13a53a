import { t } from '@vscode/l10n';
import path from 'node:path';
import { findRepository, realPath } from '../../git/project';
import { removePath } from '../../process/files';
import { HOST_NAMES } from './hosts';
import { readState } from './state-file';
import { stateFileIn } from './triage';

/** `cwd` and the folders above it, as far as the repository goes. The host may have any of them open. */
export function foldersAround(cwd: string): string[] {
  const folder = realPath(cwd);
  const top = findRepository(folder)?.top ?? folder;
  return folder === top ? [top] : [folder, ...foldersAround(path.dirname(folder))];
}

/** Removes the state files that belong to no run: another plugin's, and damaged ones. Gives the news of each. */
export function removeStrayStates(cwd: string): string[] {
  const files = foldersAround(cwd).flatMap((folder) =>
    HOST_NAMES.flatMap((host) => stateFileIn(folder, host) ?? []),
  );
  return files.map((file) => {
    try {
      return t`Cancelled the chat's loop at iteration ${readState(file).iteration}.`;
    } catch {
      return t`Removed the damaged state file ${file}.`;
    } finally {
      removePath(file);
    }
  });
}
