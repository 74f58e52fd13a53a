import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { agentCalls, nodeProject, ralph, scriptAgent } from '../support/cli';
import { itPosix } from '../support/posix';
import { Sandbox } from '../support/sandbox';

const planner = (...verifies) => [
  {
    say: JSON.stringify(verifies.map((verify, index) => ({ id: `s${index}`, title: `Do ${index}`, verify }))),
  },
];

async function plan(project, goal) {
  const { code, output } = await ralph(project, ['plan', goal]);
  assert.equal(code, 0, output);
  return output;
}

describe('accepting a draft', () => {
  it('runs each verify once, and says which are green or cannot start', async () => {
    const red = `node -e "fs.appendFileSync('ran', '.'); process.exit(1)"`;
    const project = nodeProject({ turns: planner(red, 'node add.js', 'no-such-tool', red, undefined) });
    const output = await plan(project, 'Subtract');
    assert.match(
      output,
      /✓ s0, s3 .* is red[^]*! s1 .* is already green[^]*! s2 .* cannot start: .*no-such-tool/,
    );
    assert.deepEqual([project.read('ran'), project.git('rev-list', '--count', 'HEAD')], ['.', '1']);
    assert.doesNotMatch(agentCalls(project)[0].prompt, /"serve"/, 'There is no browser.');
  });

  itPosix('says of each story once whether its tests will be written first', async () => {
    const turns = planner(['test -f a', 'node --test test/new.test.js'], ['test -f a', 'test -f b']);
    const output = await plan(nodeProject({ turns, config: { testsFirst: true } }), 'Subtract');
    assert.match(output, /s0 .* finds no tests yet\.\s+They will be written first/);
    assert.deepEqual(output.match(/\S+(?= +No tests are written first)/g), ['s1']);
    assert.doesNotMatch(output, /s0, s1 +No tests/);
  });

  itPosix('has dotnet build once for the tests of all stories', async () => {
    const verifies = ['dotnet test --filter A', 'dotnet test --filter "B|C"', 'dotnet test Api --filter D'];
    const project = nodeProject({ turns: planner(...verifies) });
    const script = `#!/bin/sh\necho "$*" >> calls\necho 'No test matches the given testcase filter in Shop.dll'\n`;
    fs.writeFileSync(path.join(project.bin, 'dotnet'), script, { mode: 0o755 });
    assert.match(await plan(project, 'Subtract'), /s1 +"dotnet test --filter "B\|C"" finds no tests yet/);
    assert.equal(
      project.read('calls'),
      'test --filter A\ntest --no-build --filter B|C\ntest Api --filter D\n',
    );
  });

  it('adds each new goal to the earlier ones', async () => {
    const project = nodeProject({ turns: planner(undefined), files: { '.ralph/goal.md': 'Mine\r\n' } });
    for (const goal of ['引き算\nand more', '.ralph/goal.md']) await plan(project, goal);
    assert.equal(project.read('.ralph/goal.md'), 'Mine\r\n\r\n引き算\r\nand more\r\n');
  });

  for (const [title, prepare, untouched] of [
    [
      'an empty folder, where git knows no user',
      (box) =>
        fs.writeFileSync(
          path.join(box.home, '.gitconfig'),
          '[init]\ndefaultBranch = main\n[user]\nuseConfigOnly = true\n',
        ),
      '',
    ],
    [
      'a repository with no commit',
      (box) => (box.write({ 'notes.md': '' }).git('init'), box.git('add', '.')),
      'A  notes.md',
    ],
  ]) {
    it(`makes the first commit in ${title}`, async () => {
      const box = new Sandbox();
      box.write({ '.ralph/config.json': { agent: scriptAgent(box, planner('npm test')) } });
      prepare(box);
      assert.match(await plan(box, 'A shop'), /first commit on main/);
      const files = ['.ralph/config.json', '.ralph/goal.md', '.ralph/prd.json', 'AGENTS.md'];
      assert.deepEqual(box.git('ls-tree', '-r', '--name-only', 'main').split('\n'), files);
      assert.deepEqual(
        [box.git('status', '--porcelain'), box.read('.ralph/goal.md')],
        [untouched, 'A shop\n'],
      );
    });
  }

  it('makes no repository of a folder that has code', async () => {
    const box = new Sandbox();
    box.write({ 'app.js': '', '.ralph/config.json': { agent: scriptAgent(box, planner(undefined)) } });
    await plan(box, 'A shop');
    assert.deepEqual([box.exists('.git'), box.exists('AGENTS.md')], [false, false]);
  });
});
