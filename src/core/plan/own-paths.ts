import path from 'node:path';
import { CONFIG_FILE } from '../config/load';
import { fromRoot, type Project, realPath } from '../git/project';
import { progressFile } from './find/locate';

export const GOAL_FILE = '.ralph/goal.md';

/** The loop's own files, from the root. */
export interface OwnPaths {
  plan?: string;
  progress: string;
  config: string;
  goal?: string;
}

export const listOwn = ({ plan, progress, config, goal }: OwnPaths): string[] =>
  [plan, progress, config, goal].filter((file) => file !== undefined);

export function ownPaths({ root }: Project, planFile?: string): OwnPaths {
  const name = (file: string): string => fromRoot(root, realPath(file));
  return {
    plan: planFile === undefined ? undefined : name(planFile),
    progress: name(progressFile(root, planFile)),
    config: name(path.join(root, CONFIG_FILE)),
    goal: name(path.join(root, GOAL_FILE)),
  };
}
