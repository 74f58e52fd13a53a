import assert from 'node:assert/strict';
import stringWidth from 'string-width';
import {
  agentCalls,
  nodeProject,
  nodeTest,
  printedStatus,
  quickProject,
  ralph,
  startRalph,
} from '../support/cli';
import { Sandbox } from '../support/sandbox';
import { until } from '../support/until';

describe('the views of a finished run', () => {
  let project, run;
  before(async () => {
    project = quickProject({
      stories: [
        { id: 'one', title: '警告を解消', verify: 'grep -q 1 one.txt' },
        { id: '二番', title: 'Rename add', acceptanceCriteria: ['Callers still work'] },
        { id: 'three', title: 'Call the API' },
      ],
      turns: {
        one: [{ write: { 'one.txt': '1' }, say: 'I wrote one.\n<promise>COMPLETE</promise>' }],
        二番: [
          {
            write: {
              'add.js': 'exports.sum = (a, b) => a + b;\n',
              'test/add.test.js': nodeTest('adds', "assert.equal(require('../add').sum(1, 2), 3)"),
            },
            say: '<tests-changed>add is now sum.</tests-changed>\n<promise>COMPLETE</promise>',
          },
        ],
        three: [{ say: '<blocked>I need a key.</blocked>' }],
      },
    });
    run = await ralph(project, ['run']);
  });

  it('status --json keeps the contract', async () => {
    const { run: latest, plan } = await printedStatus(project);
    const { kind, state, outcome, iteration, maxIterations } = latest;
    assert.deepEqual(
      [kind, state, outcome, iteration, maxIterations],
      ['stories', 'finished', 'stuck', 3, 20],
    );
    assert.equal(plan.path, '.ralph/prd.json');
    assert.deepEqual(
      plan.stories.map((story) => [story.id, story.title, story.state, story.evidence]),
      [
        ['one', '警告を解消', 'done', 'proven'],
        ['二番', 'Rename add', 'done', 'claimed'],
        ['three', 'Call the API', 'parked', null],
      ],
    );
  });

  it("the agent's account is in status --json, the report and the commit, as its own words", async () => {
    assert.match(
      agentCalls(project)[0].prompt,
      /what you changed, what you decided, and what you are unsure of/,
    );
    assert.deepEqual(
      (await printedStatus(project)).plan.stories.map(({ account }) => account),
      ['I wrote one.', null, null],
    );
    const { stdout } = await ralph(project, ['report']);
    assert.match(stdout, /The agent says:\s+```text\s+I wrote one\./);
    assert.doesNotMatch(stdout, /<promise>/);
    assert.match(
      project.git('log', '-1', '--format=%b', 'HEAD~'),
      /^The agent's own.*\n\n> I wrote one\.\n\nRalph-Story: one/,
    );
  });

  it('status --json is the same from a subfolder and with the plan named', async () => {
    assert.deepEqual(
      await printedStatus(project, ['--plan', '../.ralph/prd.json'], { cwd: 'test' }),
      await printedStatus(project),
    );
  });

  it('status lines its columns up, and says what needs the user', async () => {
    const { stdout } = await ralph(project, ['status']);
    const starts = stdout.match(/^.*(?=1 attempt)/gm).map((start) => stringWidth(start));
    assert.deepEqual(starts, [starts[0], starts[0], starts[0]], stdout);
    assert.match(stdout, /✓ proven[^]*\? claimed[^]*✗ parked[^]*I need a key\.[^]*ralph-loop retry three/);
  });

  it('logs replays what the run printed', async () => {
    assert.equal((await ralph(project, ['logs'])).stdout, run.stdout);
  });

  it("logs N prints that iteration's agent and check logs", async () => {
    const { stdout } = await ralph(project, ['logs', '1']);
    assert.match(stdout, /==> Agent[^]*I wrote one\.[^]*==> node .*quick-runner[^]*adds/);
    assert.doesNotMatch(stdout, /add is now sum/);
    assert.equal((await ralph(project, ['logs', '4'])).code, 2);
  });

  it('report leads with the diff of the changed test', async () => {
    const { code, stdout } = await ralph(project, ['report']);
    assert.equal(code, 0);
    assert.match(
      stdout,
      /^# 2 of 3 stories done\n[^#]*## Changed tests[^#]*add is now sum[^#]*\+ +assert.*sum\(1, 2\)/,
    );
    assert.match(
      stdout,
      /I need a key[^]*- \[ \] Callers still work[^]*## Verified[^]*警告を解消[^]*xychart/,
    );
  });
});

describe('the views', () => {
  it('have an answer in an empty folder', async () => {
    const folder = new Sandbox();
    const { run, plan } = await printedStatus(folder);
    assert.deepEqual([run, plan], [null, null]);
    for (const command of ['status', 'logs', 'report']) {
      const { code, output } = await ralph(folder, [command]);
      assert.equal(code, 0, output);
      assert.match(output, /No loop has run yet/);
    }
  });

  it('say what is wrong with a plan, while status --json stays JSON', async () => {
    const project = nodeProject({ files: { '.ralph/prd.json': '[{' } });
    const { code, stderr } = await ralph(project, ['status']);
    assert.equal(code, 2);
    assert.match(stderr, /prd\.json:1/);
    assert.equal((await printedStatus(project)).planFailure.code, 'plan');
  });

  it('logs --follow shows a live run to its end, and no earlier run', async () => {
    const turns = { a: [{ write: { a: '' } }], b: [{ hang: true }] };
    const project = nodeProject({ stories: ['a', 'b'], turns, config: { verifiers: ['true'] } });
    await ralph(project, ['run', '--story', 'a']);
    const loop = startRalph(project, ['run']);
    await until(() => agentCalls(project).length === 2);
    const follower = startRalph(project, ['logs', '--follow']);
    await until(() => follower.output().includes('Iteration 1/20 · b'));
    loop.child.kill();
    const { code, stdout } = await follower.done;
    assert.equal(code, 0);
    assert.match(stdout, /^Ralph Loop[^]*\n(Cancelled|Interrupted)/);
    assert.doesNotMatch(stdout, /Story a/);
  });
});
