import fs from 'node:fs';
import path from 'node:path';
import { ADAPTERS } from '../../agents/adapters';
import { resolveAgent } from '../../agents/resolve';
import { findInstalls, nodeVersionFile } from '../../checks/detect/dependencies';
import { loadConfig } from '../../config/load';
import type { AgentName } from '../../config/values';
import { storeBlob } from '../../git/files';
import { fromRoot, type Project } from '../../git/project';
import { git, gitBytes } from '../../git/run';
import { findProject } from '../../journal/locate';
import { requirePlan } from '../../plan/find/no-plan';
import { cliBundles } from '../chat/runtime';
import { writeMissing } from '../files';
import { RUNNER_FILE, WORKFLOW_FILE, workflowText } from './workflow';

interface CiRequest {
  cwd: string;
  /** The agent, where it is not the configured one. */
  named?: AgentName;
  dist: string;
}

export interface CiSetup {
  /** Absolute paths. */
  written: string[];
  kept: string[];
  /** The repository secret that the user has to set. */
  secret?: string;
}

/** Writes the GitHub Actions workflow, and the runner from the folder `dist` for it. It never overwrites. */
export async function initCi({ cwd, named, dist }: CiRequest): Promise<CiSetup> {
  const project = findProject(cwd);
  const plan = fromRoot(project.root, requirePlan(project.root));
  const config = loadConfig(project.root);
  const choice = named ?? config.agent ?? resolveAgent(undefined, project.root).choice;
  const agent = typeof choice === 'string' ? choice : undefined;
  const files = writeMissing({
    [path.join(project.top, WORKFLOW_FILE)]: workflowText({
      agent,
      folder: project.prefix,
      plan,
      nodeFile: nodeVersionFile(project.root, project.top),
      installs: findInstalls(project.root),
      hasSandbox: config.sandbox !== false,
      hasSetup: config.setup !== undefined,
    }),
    [path.join(project.top, RUNNER_FILE)]: await packRunner(project, dist),
  });
  return { ...files, secret: agent && ADAPTERS[agent].keyVariable };
}

/** Git can write a tarball on every system. */
async function packRunner(project: Project, dist: string): Promise<Buffer> {
  const lines: string[] = [];
  for (const name of cliBundles(dist)) {
    lines.push(`100644 blob ${await storeBlob(project, fs.readFileSync(path.join(dist, name)))}\t${name}\n`);
  }
  const tree = await git(project.top, ['mktree'], { input: lines.join('') });
  return gitBytes(project.top, ['archive', '--format=tar.gz', '--prefix=ralph-loop/', tree]);
}
