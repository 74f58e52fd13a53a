// `npx tsx bench/profile.ts`, after a build: where the loop's time per story goes.
import path from 'node:path';
import { CLI, project, time } from './project';

const STORIES = 50;

for (const files of [0, 5000]) {
  const sandbox = project({ stories: STORIES, files });
  const whole = time(sandbox, [process.execPath, '-r', path.join(__dirname, 'stopwatch.cjs'), CLI, 'run']);
  const rows = Object.entries(JSON.parse(sandbox.read('../stopwatch.json')))
    .filter(([, times]) => times.length >= STORIES)
    .map(([name, times]) => ({
      name,
      'for each story': Math.round(times.length / STORIES),
      percent: Math.round((100 * times.reduce((sum, ms) => sum + ms)) / whole),
    }));
  console.log(`${files} files: ${(whole / STORIES).toFixed(0)} ms a story`);
  console.table(rows);
}
