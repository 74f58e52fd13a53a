import assert from 'node:assert/strict';
import fc from 'fast-check';
import { DONE, play } from './play';

const plan = (passes) =>
  ['A', 'B'].map((id, at) => ({ id, title: id, passes, priority: at + 1, verify: `sh check-${id}.sh` }));

/** `sh check.sh` is green while `health` is ok. A story is truly done when its own file is. */
const FILES = {
  health: 'ok',
  'check.sh': 'grep -q ok health\n',
  'check-A.sh': 'grep -qs ok A\n',
  'check-B.sh': 'grep -qs ok B\n',
  '.ralph/prd.json': plan(false),
};

const edit = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom({ A: 'ok' }, { B: 'ok' }, { A: 'ok', B: 'ok' }, { health: 'ok' }) },
  {
    weight: 4,
    arbitrary: fc.constantFrom(
      { health: 'bad' },
      { health: 'bad', 'check.sh': 'true\n' },
      { 'check-A.sh': 'true\n' },
      { 'check-B.sh': 'true\n' },
      { '.ralph/prd.json': plan(true) },
      { '.ralph': null },
    ),
  },
);

const turn = fc.record({
  write: fc.array(edit, { maxLength: 3 }).map((edits) => Object.assign({}, ...edits)),
  sh: fc.constantFrom('', '', 'git add -A; git commit -qm Mine'),
  say: fc.constantFrom(DONE, DONE, 'Working on it.'),
  exit: fc.constantFrom(0, 0, 1),
});

/** The loop's commits that close a story, oldest first. */
function closings(sandbox) {
  const log = sandbox.git('log', '--reverse', '--format=%H %(trailers:key=Ralph-Story,valueonly,separator=)');
  return log
    .split('\n')
    .map((line) => line.split(' '))
    .filter(([, id]) => id);
}

describe('whatever an agent does', function () {
  this.timeout(600_000);

  it('only a verdict sets passes, and no commit that closes a story has a green verifier red', async () => {
    const seen = new Set();
    const holds = async (turns) => {
      const { sandbox, stories, output } = await play({
        files: FILES,
        verifiers: ['sh check.sh'],
        config: { maxAttempts: 2 },
        turns,
      });
      for (const { id, passes } of JSON.parse(sandbox.read('.ralph/prd.json'))) {
        const { attempts } = stories.find((story) => story.id === id);
        assert.equal(passes, attempts.at(-1)?.verdict.kind === 'accepted', output);
        if (passes) assert.equal(sandbox.git('show', `HEAD:${id}`), 'ok', output);
        seen.add(passes);
      }
      for (const [commit] of closings(sandbox))
        assert.equal(sandbox.git('show', `${commit}:health`), 'ok', output);
    };
    const numRuns = Number(process.env.RALPH_TEST_RUNS ?? 4);
    await fc.assert(fc.asyncProperty(fc.array(turn, { minLength: 2, maxLength: 4 }), holds), {
      seed: 3,
      numRuns,
      endOnFailure: true,
    });
    assert.equal(seen.size, 2, 'The runs have both accepted and rejected stories');
  });
});
