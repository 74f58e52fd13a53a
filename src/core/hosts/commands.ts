import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { findRepository, realPath } from '../git/project';
import { withTree } from '../run/lifecycle';
import type { RunOptions } from '../run/request';
import { arm, type Progress, type PromptRequest } from './hooked-loop';
import { HOST_NAMES, type HostName, HOSTS, launcherOf } from './hosts';
import { forgetResponse } from './response';
import { readState } from './state-file';
import { stateFileIn } from './triage';

/** `cwd` and the folders above it, as far as the repository goes. The host may have any of them open. */
function foldersAround(cwd: string): string[] {
  const folder = realPath(cwd);
  const top = findRepository(folder)?.top ?? folder;
  return folder === top ? [top] : [folder, ...foldersAround(path.dirname(folder))];
}

/** Arms the host's stop hook. Without `conversation`, the loop goes to the first one that speaks. */
export function armHook(
  request: PromptRequest,
  { host, conversation }: { host: HostName; conversation?: string },
  options: RunOptions,
): Promise<Progress & { installed: boolean }> {
  return withTree(request, options, async (tree) => {
    const folder = foldersAround(request.cwd).find((each) =>
      fs.existsSync(path.join(each, launcherOf(host))),
    );
    const stateFile = path.join(folder ?? tree.project.root, HOSTS[host].stateFiles[0]);
    const hooked = { host, conversation, idle: 0 };
    const progress = await arm(tree, request, { stateFile, hooked });
    forgetResponse(tree.project);
    return { ...progress, installed: folder !== undefined };
  });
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
      fs.rmSync(file, { force: true, maxRetries: 5 });
    }
  });
}
