// `npm test [FOLDER...]`: every test but the slow ones in test/agents, and one last line with the totals.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const home = path.join(__dirname, '..');
const folders = process.argv.length > 2 ? process.argv.slice(2) : ['test'];
const files = folders
  .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((file) => path.resolve(folder, file)))
  .filter((file) => file.endsWith('.test.ts') && !isIn('agents', file))
  .filter((file) => !path.relative(home, file).split(path.sep).includes('fixtures'))
  .sort();

function isIn(folder, file) {
  return file.startsWith(path.join(home, 'test', folder, path.sep));
}

function mocha(own, options = [], output = 'inherit') {
  if (own.length === 0) return { passed: 0, failed: 0, skipped: [] };
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'ralph-tally-'));
  const file = path.join(scratch, 'tally.json');
  const reporter = path.join(__dirname, 'tally-reporter.cjs');
  const names = own.map((each) => path.relative(home, each));
  const { status } = spawnSync(
    process.execPath,
    [require.resolve('mocha/bin/mocha.js'), '--forbid-only', '--reporter', reporter, ...options, ...names],
    {
      cwd: home,
      stdio: ['inherit', output, 'inherit'],
      env: { ...process.env, RALPH_TEST_BUILT: '1', RALPH_TEST_TALLY: file },
    },
  );
  const tally = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : { passed: 0, skipped: [] };
  fs.rmSync(scratch, { recursive: true });
  // A crash is a failure, even where no test was blamed for it.
  return { ...tally, failed: Math.max(tally.failed ?? 1, status === 0 ? 0 : 1) };
}

/** A worker that is used again can lose tests without a word, so they are also counted in one process. */
function inParallel(own) {
  const total = ({ passed, skipped }) => passed + skipped.length;
  const listed = total(mocha(own, ['--dry-run'], 'ignore'));
  const tally = mocha(own, ['--parallel', '--jobs', '2']);
  const lost = tally.failed > 0 ? 0 : listed - total(tally);
  if (lost <= 0) return tally;
  console.log(`!!! ${lost} of ${listed} tests never ran`);
  return { ...tally, failed: lost };
}

const inEditor = files.filter((file) => isIn('editor', file));
const others = files.filter((file) => !inEditor.includes(file));
// An editor needs the machine to itself.
const tallies = [inParallel(others), mocha(inEditor)];
const [passed, failed] = ['passed', 'failed'].map((key) =>
  tallies.reduce((sum, tally) => sum + tally[key], 0),
);
const skipped = tallies.flatMap((tally) => tally.skipped);

for (const title of skipped) console.log(`!!! SKIPPED: ${title}`);
console.log(`${passed} passed, ${failed} failed${skipped.length > 0 ? `, ${skipped.length} skipped` : ''}`);
const mayNotSkip = process.env.RALPH_NO_SKIP === '1';
process.exitCode = failed > 0 || passed === 0 || (mayNotSkip && skipped.length > 0) ? 1 : 0;
