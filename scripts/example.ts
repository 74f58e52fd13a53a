// `npm run example`: the tea shop, from its goal to the report.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { copySample } from '../src/cli/sample';

const home = path.join(__dirname, '..');
const sample = copySample(home, os.tmpdir(), 'teashop');
const config = path.join(sample, '.ralph', 'config.json');
fs.writeFileSync(config, fs.readFileSync(config, 'utf8').replaceAll('4817', process.env.PORT ?? '4817'));

console.log('This example has real git, tests and a real browser. Its agent is a script, not a model.');
console.log(`Afterwards, look around in ${sample}\n`);

// Ctrl-C reaches the loop too. Wait for it to stop.
process.on('SIGINT', () => {});
for (const args of [['plan', 'GOAL.md'], ['run'], ['report']]) {
  // With no input, the draft is accepted without a question.
  const { status } = spawnSync(process.execPath, [path.join(home, 'dist', 'cli.js'), ...args], {
    cwd: sample,
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  if (status !== 0) process.exit(status ?? 1);
}
