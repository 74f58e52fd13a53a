import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { removePath } from '../process/files';

/** Lends an empty folder. Setting up must work before there is a repository. */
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
