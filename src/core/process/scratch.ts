import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { removePath } from './files';

/** Lends an empty folder. It lies outside the project, which may have no repository yet. */
export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'ralph-'));
  try {
    return await use(folder);
  } finally {
    removePath(folder);
  }
}

/** Lends a path for a log that belongs to no run. */
export const withScratchLog = <T>(use: (log: string) => Promise<T>): Promise<T> =>
  withScratchFolder((folder) => use(path.join(folder, 'output.log')));
