import path from 'node:path';
import { CONFIG_FILE } from '../config/load';
import type { Project } from '../git/project';
import { fromRoot, realPath } from '../git/project';
import { GOAL_FILE } from './goal';
import { progressFile } from './find/locate';

/** The loop's own files, from the root. */
export interface OwnPaths {
  plan?: string;
  progress: string;
  config: string;
  goal?: string;
}

export function ownPaths({ root }: Project, planFile?: string): OwnPaths {
  const name = (file: string): string => fromRoot(root, realPath(file));
  return {
    plan: planFile === undefined ? undefined : name(planFile),
    progress: name(progressFile(root, planFile)),
    config: name(path.join(root, CONFIG_FILE)),
    goal: name(path.join(root, GOAL_FILE)),
  };
}
