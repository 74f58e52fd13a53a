import assert from 'node:assert/strict';
import { version } from '../../package.json';
import { agentCalls, nodeProject, ralph } from '../support/cli';

/** One message and its remedy, exit 2, no stack trace, and no agent started. */
async function assertRefused(project, args, expected, options) {
  const { code, stdout, stderr } = await ralph(project, args, options);
  assert.deepEqual([code, stdout], [2, ''], stdout + stderr);
  assert.match(stderr, /^ralph-loop: .+\n(.*\n)*.+\n$/);
  assert.match(stderr, expected);
  assert.doesNotMatch(stderr, /^\s+at |This is a bug/m);
  assert.deepEqual(agentCalls(project), []);
}

describe('a wrong command line', () => {
  let project;
  before(() => (project = nodeProject({ stories: ['a'], files: { 'empty.md': '\ufeff\r\n' } })));

  for (const [args, expected] of [
    [['rnu'], /no command "rnu"\.\nDid you mean run\?/],
    [['help', 'nothing'], /not a command/],
    [['run', '--max-iteration', '3'], /no option --max-iteration here\.\nDid you mean --max-iterations\?/],
    [['--max-iterations=3', 'run'], /no option --max-iterations=3/],
    [['fix', '--story', 'a'], /no option --story here\.\nSee "ralph-loop fix --help"/],
    [['run', '--max-iterations'], /--max-iterations needs a value/],
    [['run', '--max-iterations=0'], /cannot be "0"\.\nGive a whole number/],
    [['run', '--max-iterations', '3x'], /cannot be "3x"/],
    [['run', '--max-hours', '-1'], /cannot be "-1"/],
    [['run', '--model', '--max-iterations=3'], /--model needs a value/],
    [['run', '--verify='], /--verify needs a value/],
    [['run', '--worktree=no'], /no option --worktree=no/],
    [['run', '--agent', 'clod'], /cursor, claude/],
    [['run', '—max-iterations=3'], /looks like an option/],
    [['run', 'Add', 'tests'], /too many arguments/],
    [['run', 'a'], /only the id of story a\.\n.*run --story a/],
    [['run', ' '], /prompt is empty/],
    [['run', 'Do it', '--story', 'a'], /--story is for stories/],
    [['run', '--completion-promise', 'DONE'], /--completion-promise needs a prompt/],
    [['run', 'Do it', '--prompt-file', 'empty.md'], /two prompts/],
    [['run', '--prompt-file', 'none.md'], /none\.md: There is no such file/],
    [['run', '--prompt-file', 'empty.md'], /empty\.md: The file is empty/],
    [['run', '--story', 'nobody'], /nobody/],
    [['run', '--plan', 'none.json'], /none\.json/],
    [['approve'], /<id> is missing/],
    [['skip', 'nobody'], /nobody/],
    [['logs', 'last'], /cannot be "last"/],
  ]) {
    it(`refuses ${args.join(' ')}`, () => assertRefused(project, args, expected));
  }

  it('refuses settings that are not JSON', () =>
    assertRefused(project, ['run'], /RALPH_SETTINGS/, { env: { RALPH_SETTINGS: '{' } }));

  it('answers --version and --help with exit 0', async () => {
    assert.equal((await ralph(project, ['--version'])).stdout, `${version}\n`);
    assert.match((await ralph(project, [])).stdout, /Loops:\n +run \[prompt\][^]*Exit codes/);
    const { code, stdout } = await ralph(project, ['run', '--help']);
    assert.equal(code, 0);
    assert.match(stdout, /--max-iterations <n>/);
  });
});

describe('a project that a loop cannot start in', () => {
  const story = { id: 'a', title: 'A', passes: false };
  for (const [what, own, expected] of [
    [
      'a broken plan',
      { files: { '.ralph/prd.json': '[\n{ "id": "a"\n"title": "A" }]' } },
      /prd\.json:3:\d+: /,
    ],
    ['an empty plan', { stories: [] }, /prd\.json.*no stories/],
    ['no plan', { stories: undefined }, /no plan/i],
    ['a repeated id', { stories: [story, story] }, /prd\.json:\d+/],
    [
      'a cycle',
      {
        stories: [
          { ...story, dependsOn: ['b'] },
          { id: 'b', dependsOn: ['a'] },
        ],
      },
      /prd\.json:\d+/,
    ],
    ['a broken config', { files: { '.ralph/config.json': '{\n"maxAttempts": }' } }, /config\.json:2/],
    ['an unknown key', { config: { maxIteration: 3 } }, /config\.json:\d+[^]*maxIterations/],
    ['no agent', { config: { agent: undefined } }, /agent/],
    ['an agent that is not installed', { config: { agent: 'claude' } }, /claude/],
    ['no verifier', { config: { verifiers: undefined }, files: { 'package.json': {} } }, /verifier/],
  ]) {
    it(`has ${what}`, () => assertRefused(nodeProject({ stories: ['a'], ...own }), ['run'], expected));
  }

  it('is not a git repository', () =>
    assertRefused(nodeProject({ stories: ['a'] }).write({ '.git': null }), ['run'], /git init/));
});
