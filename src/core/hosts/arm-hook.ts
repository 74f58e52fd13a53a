import fs from 'node:fs';
import path from 'node:path';
import { type HostName, HOSTS, launcherOf } from '../agents/chat/hosts';
import { foldersAround } from '../agents/chat/stray-states';
import { withTree } from '../run/lifecycle';
import type { RunOptions } from '../start/request';
import { arm, type Progress, type PromptRequest } from './hooked-loop';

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
    return { ...(await arm(tree, request, { stateFile, hooked })), installed: folder !== undefined };
  });
}
