import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Lends an empty folder. Setting up must work before there is a repository. */
export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'ralph-'));
  try {
    return await use(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Lends a path for a log that belongs to no run. */
export const withScratchLog = <T>(use: (log: string) => Promise<T>): Promise<T> =>
  withScratchFolder((folder) => use(path.join(folder, 'output.log')));
