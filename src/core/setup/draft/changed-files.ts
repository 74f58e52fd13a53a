import path from 'node:path';
import { projectFiles, statsOf } from '../../checks/files';
import { CONFIG_FILE } from '../../config/load';
import { fromRoot } from '../../git/project';

/** Returns a function that names the project's files that have been written, added or removed since now. */
export function watchForChanges(root: string, planFile: string): () => string[] {
  const stamps = (): Map<string, string> => {
    const files = [...projectFiles(root), CONFIG_FILE, fromRoot(root, planFile)];
    return new Map(files.map((file) => [file, stampOf(path.resolve(root, file))]));
  };
  const before = stamps();
  return () => {
    const after = stamps();
    const all = new Set([...before.keys(), ...after.keys()]);
    return [...all].filter((file) => before.get(file) !== after.get(file)).sort();
  };
}

function stampOf(file: string): string {
  const stats = statsOf(file);
  return [stats?.size, stats?.mtimeMs, stats?.mode].join();
}
