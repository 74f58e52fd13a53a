import fs from 'node:fs';
import path from 'node:path';

const logCounts = new Map<string, number>();

/** A log file that does not exist yet, such as `3-attempt-2.log`. */
export function newLog(dir: string, name: string): string {
  const stem = path.join(dir, name);
  for (let count = (logCounts.get(stem) ?? 0) + 1; ; count++) {
    const file = `${stem}-${count}.log`;
    logCounts.set(stem, count);
    if (!fs.existsSync(file)) return file;
  }
}
