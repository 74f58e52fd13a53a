import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Lends a path for a log that belongs to no run. Setting up must work before there is a repository. */
export async function withScratchLog<T>(use: (log: string) => Promise<T>): Promise<T> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'ralph-'));
  try {
    return await use(path.join(folder, 'output.log'));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
