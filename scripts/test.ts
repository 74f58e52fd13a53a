// `npm test [FOLDER...]`: the tests, and one last line with the totals. test/agents has a command of its own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const home = path.join(__dirname, '..');
const named = process.argv.slice(2);
const folders = named.length > 0 ? named : ['test'];

const files = folders
  .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((file) => path.resolve(folder, file)))
  .filter((file) => file.endsWith('.test.ts') && !isIn('agents', file))
  .filter((file) => !path.relative(home, file).split(path.sep).includes('fixtures'))
  .sort();

/** Tests often wait for a process or a time limit, so one more worker than cores keeps them all busy. */
const WORKERS = Math.min(os.availableParallelism() + 1, 8);

function isIn(folder, file) {
  return file.startsWith(path.join(home, 'test', folder, path.sep));
}

/** With `output` of `pipe`, what it prints is in the result. */
async function mocha(own, options, output) {
  if (own.length === 0) return { passed: 0, failed: 0, skipped: [], printed: '' };
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'ralph-tally-'));
  const file = path.join(scratch, 'tally.json');
  const reporter = path.join(__dirname, 'tally-reporter.cjs');
  const names = own.map((each) => path.relative(home, each));
  const child = spawn(
    process.execPath,
    [require.resolve('mocha/bin/mocha.js'), '--forbid-only', '--reporter', reporter, ...options, ...names],
    {
      cwd: home,
      stdio: ['ignore', output, 'inherit'],
      env: { ...process.env, RALPH_TEST_BUILT: '1', RALPH_TEST_TALLY: file },
    },
  );
  let printed = '';
  child.stdout?.setEncoding('utf8').on('data', (text) => (printed += text));
  const [status] = await once(child, 'close');
  const tally = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : { passed: 0, skipped: [] };
  fs.rmSync(scratch, { recursive: true });
  // A crash is a failure, even where no test was blamed for it.
  return { ...tally, printed, failed: Math.max(tally.failed ?? 1, status === 0 ? 0 : 1) };
}

/** A worker that is used again can lose tests without a word, so they are also counted in one process. */
async function inParallel(own) {
  const total = ({ passed, skipped }) => passed + skipped.length;
  const listed = total(await mocha(own, ['--dry-run'], 'ignore'));
  const tally = await mocha(own, ['--parallel', '--jobs', String(WORKERS)], 'inherit');
  const lost = tally.failed > 0 ? 0 : listed - total(tally);
  if (lost <= 0) return tally;
  console.log(`!!! ${lost} of ${listed} tests never ran`);
  return { ...tally, failed: lost };
}

async function main() {
  // Else each worker would do it, at the same time.
  execFileSync(process.execPath, [path.join(home, 'test', 'support', 'code-cache.cjs')]);
  // The editor's tests share one installed extension, so they run in one process, beside the others.
  const inEditor = files.filter((file) => isIn('editor', file));
  const others = files.filter((file) => !inEditor.includes(file));
  const tallies = await Promise.all([inParallel(others), mocha(inEditor, [], 'pipe')]);
  const [passed, failed] = ['passed', 'failed'].map((key) =>
    tallies.reduce((sum, tally) => sum + tally[key], 0),
  );
  const skipped = tallies.flatMap((tally) => tally.skipped);

  for (const { printed } of tallies) process.stdout.write(printed);
  for (const title of skipped) console.log(`!!! SKIPPED: ${title}`);
  console.log(`${passed} passed, ${failed} failed${skipped.length > 0 ? `, ${skipped.length} skipped` : ''}`);
  const mayNotSkip = process.env.RALPH_NO_SKIP === '1';
  process.exitCode = failed > 0 || passed === 0 || (mayNotSkip && skipped.length > 0) ? 1 : 0;
}

void main();
