import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { ralph, states, status } from '../support/cli';
import { describePosix } from '../support/posix';
import {
  addUserWork,
  changed,
  closed,
  outside,
  refs,
  run,
  setHook,
  shellProject,
  TICK_ALL,
  WORK,
} from './project';

// RALPH_FAULT_SEEDS=1-200 picks other seeds. Each one strikes at another effect, until all have had their turn.
const [first, last = first] = (process.env.RALPH_FAULT_SEEDS ?? '1-4').split('-').map(Number);
/** A prime above the number of effects, so that its multiples visit them all. */
const STRIDE = 1009;
const KINDS = ['kill', 'power-cut', 'kill', 'full-disk', 'kill', 'power-cut', 'kill', 'cancel'];

// Between them the two stories take every step: the guard, a swap, a commit with a hook, and parking.
const AGENT = `
${WORK}
${TICK_ALL}
case $RALPH_STORY_ID in
  good) echo 'test ! -e broken # edited' > test/check.sh ;;
  bad) touch broken; rm -f code.txt; : > .gitignore; git add -A; git commit -qm 'All of it' ;;
esac`;

function eventfulProject() {
  const sandbox = shellProject({ stories: ['good', 'bad'], agent: AGENT });
  setHook(sandbox, 'pre-commit', 'true');
  return { sandbox, assertUserWork: addUserWork(sandbox) };
}

function runWith(sandbox, fault, ...args) {
  const NODE_OPTIONS = `--require ${JSON.stringify(path.join(__dirname, 'fault.cjs'))}`;
  return ralph(sandbox, ['run', ...args], { env: { NODE_OPTIONS, FAULT: JSON.stringify(fault) } });
}

function faultsFor(seed, effects) {
  const kind = KINDS[seed % KINDS.length];
  const [delay, again, early] = createHash('sha1').update(String(seed)).digest();
  const at = ((seed * STRIDE) % effects) + 1;
  // With no delay it dies between two effects; with one, in the middle of whatever runs.
  const faults = [{ at, kind, delayMs: kind === 'power-cut' || delay % 2 ? 1 + (delay % 20) : 0 }];
  // The first effects of the next run are its recovery.
  return again % 3 === 0 ? [...faults, { at: 2 + (early % 40), kind: 'kill' }] : faults;
}

function assertHonestStatus(sandbox, { signal, code, output }) {
  const { run: latest } = status(sandbox);
  assert.doesNotMatch(output, /bug in Ralph Loop/);
  if (signal === null) assert.ok([1, 2, 130].includes(code), output);
  if (latest?.state === 'finished') assert.notEqual(latest.outcome, 'complete');
  else if (/Iteration/i.test(output)) assert.equal(latest.state, 'interrupted');
  const { good, bad } = states(sandbox);
  assert.match(bad, /open|parked/);
  assert.match(good, closed(sandbox).includes('good') ? /open|done/ : /open/);
}

function assertEnding({ sandbox, assertUserWork }) {
  assert.deepEqual(states(sandbox), { good: 'done', bad: 'parked' });
  assert.deepEqual(closed(sandbox), ['good']);
  assert.deepEqual(changed(sandbox), ['good.txt', 'test/check.sh']);
  assert.deepEqual(
    JSON.parse(sandbox.read('.ralph/prd.json')).map(({ passes }) => passes),
    [true, false],
  );
  assert.equal(sandbox.read('.ralph/progress.md').match(/ good /g).length, 1);
  assertUserWork();
  assert.equal(sandbox.git('status', '--porcelain').split('\n').length, 5, sandbox.git('status', '-s'));
  const parked = refs(sandbox, 'refs/ralph/parked').at(-1);
  assert.deepEqual(changed(sandbox, `${parked}^`, parked), ['.gitignore', 'bad.txt', 'broken', 'code.txt']);
  sandbox.git('fsck', '--strict', '--no-dangling');
  assert.deepEqual(
    fs.readdirSync(sandbox.path('.git')).filter((name) => name.endsWith('.lock')),
    [],
  );
}

describePosix('a fault at any moment', () => {
  let effects;

  before('a run with no fault, which counts its effects', async () => {
    const project = eventfulProject();
    const countFile = outside(project.sandbox, 'effects');
    const { code, output } = await runWith(project.sandbox, { countFile });
    assert.equal(code, 1, output);
    assertEnding(project);
    effects = Number(fs.readFileSync(countFile, 'utf8'));
    assert.ok(effects > 50 && effects < STRIDE);
  });

  for (let seed = first; seed <= last; seed++) {
    const kind = KINDS[seed % KINDS.length];
    it(`loses nothing, and the next run goes on: seed ${seed}, ${kind}`, async () => {
      const faults = faultsFor(seed, effects);
      const project = eventfulProject();
      let story = `${JSON.stringify(faults)} of ${effects} effects\n`;
      try {
        for (const fault of faults) {
          const result = await runWith(project.sandbox, fault);
          story += `${result.output}\n`;
          assertHonestStatus(project.sandbox, result);
        }
        story += await run(project.sandbox, 1);
        assertEnding(project);
      } catch (error) {
        error.message += `\n${story}`;
        throw error;
      }
    });
  }
});

describePosix('a fault at any moment of parallel jobs', () => {
  const JOBS = ['--jobs', '2'];
  let effects;

  function parallelProject() {
    const sandbox = shellProject({ stories: ['a', 'b'], agent: `${WORK}\n${TICK_ALL}` });
    return { sandbox, assertUserWork: addUserWork(sandbox) };
  }

  async function assertCompletes({ sandbox, assertUserWork }, fault, story = '') {
    const { code, output } = await runWith(sandbox, fault, ...JOBS);
    assert.equal(code, 0, story + output);
    assert.deepEqual(closed(sandbox).sort(), ['a', 'b'], story + output);
    assert.deepEqual(changed(sandbox), ['a.txt', 'b.txt'], story + output);
    assertUserWork();
    assert.equal(sandbox.git('worktree', 'list').split('\n').length, 1, story + output);
    sandbox.git('fsck', '--strict', '--no-dangling');
  }

  before('a run with no fault, which counts its effects', async () => {
    const project = parallelProject();
    const countFile = outside(project.sandbox, 'effects');
    await assertCompletes(project, { countFile });
    effects = Number(fs.readFileSync(countFile, 'utf8'));
  });

  // The order of two jobs' effects differs from run to run, so a seed is no fixed case, and `npm test` runs none.
  for (let seed = first; process.env.RALPH_FAULT_SEEDS && seed <= last; seed++) {
    it(`lands each story once: seed ${seed}`, async () => {
      const project = parallelProject();
      let story = '';
      for (const fault of faultsFor(seed, effects)) {
        story += `${JSON.stringify(fault)}\n${(await runWith(project.sandbox, fault, ...JOBS)).output}`;
      }
      await assertCompletes(project, {}, story);
    });
  }
});
