import path from 'node:path';
import { installedAgents } from '../agents/locate';
import { proposeSetupCommand } from '../checks/detect/dependencies';
import { detectVerifiers } from '../checks/detect/detect';
import { proposePage } from '../checks/detect/page';
import { findBrowser } from '../checks/page/find-browser';
import { CONFIG_FILE } from '../config/load';
import type { AgentName } from '../config/values';
import { fromRoot } from '../git/project';
import { findPlans, progressFile } from '../plan/find/locate';
import { agentsGuide } from '../prompt/guide';
import { EMPTY_PROGRESS } from '../prompt/progress';
import { canSandbox } from '../sandbox/mechanism';
import { writeMissing } from './files';
import { guideFile } from './guide';
import { type Choice, configText } from './templates';

/** The agents that are installed, in order of preference, and the checks that the project seems to have. */
export async function proposeSetup(root: string): Promise<Omit<Choice, 'agent'> & { agents: AgentName[] }> {
  const [agents, verifiers, page] = [installedAgents(), detectVerifiers(root), proposePage(root)];
  const sandbox = (await canSandbox()) ? false : undefined;
  const found = { agents, verifiers, setup: proposeSetupCommand(root), sandbox };
  if (!page) return found;
  return findBrowser() ? { ...found, verifiers: [...verifiers, page] } : { ...found, awaitsBrowser: page };
}

/** Writes those of the loop's files that are missing, and names them from the root. It never overwrites. */
export function init(root: string, choice: Choice): { written: string[]; kept: string[] } {
  const { written, kept } = writeMissing({
    [path.join(root, CONFIG_FILE)]: configText(choice),
    [progressFile(root, findPlans(root)[0])]: EMPTY_PROGRESS,
    [guideFile(root)]: agentsGuide(choice.verifiers.flatMap((one) => ('run' in one ? one.run : []))),
  });
  const name = (file: string): string => fromRoot(root, file);
  return { written: written.map(name), kept: kept.map(name) };
}
