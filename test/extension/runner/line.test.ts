import assert from 'node:assert/strict';
import fc from 'fast-check';
import { splitLine } from '../../../src/core/text/typed-line';
import { runnerArguments } from '../../../src/extension/runner/arguments';
import { parseLoop } from '../../../src/extension/runner/line';
import { nodeProject, ralph } from '../../support/cli';
import { Sandbox } from '../../support/sandbox';

const parse = (line, root = '/project') => parseLoop(splitLine(line), root);

describe('a typed line', () => {
  for (const [line, words] of [
    ['  a   "b c" ', ['a', 'b c']],
    ["don't stop", ["don't", 'stop']],
    ['--verify="npm test" \'say "hi"\'', ['--verify=npm test', 'say "hi"']],
    ['"say \\"hi\\" twice"', ['say "hi" twice']],
    ['--plan "C:\\my plans\\prd.json"', ['--plan', 'C:\\my plans\\prd.json']],
    ['“テスト を追加”　--max-iterations　５', ['テスト を追加', '--max-iterations', '５']],
    ['"C:\\dir\\" `git log --all`.', ['C:\\dir\\', '`git log --all`.']],
    ['—verify=“npm test”', ['—verify=npm test']],
    ['$(rm) *.js [x] `a`', ['$(rm)', '*.js', '[x]', '`a`']],
  ]) {
    it(`splits ${line}`, () => assert.deepEqual(splitLine(line), words));
  }

  it('gives back any words that were quoted', () => {
    const words = fc.array(fc.string().filter((word) => !word.includes('\\')));
    const quoted = (word) => `"${word.replaceAll('"', '\\"')}"`;
    fc.assert(
      fc.property(words, (some) => assert.deepEqual(splitLine(some.map(quoted).join(' ')), some)),
      { seed: 1 },
    );
  });

  for (const [line, args, prompt] of [
    ['', 'run'],
    ['ralph-loop run --story=a --jobs 2', 'run --story=a --jobs=2'],
    ['fix --context why --commit --verify a --verify b', 'fix --context=why --commit --verify=a --verify=b'],
    [
      '"Add tests" --completion-promise DONE --max-iterations=3',
      'run --prompt-file=P --completion-promise=DONE --max-iterations=3',
      'Add tests',
    ],
    ['fix the login page —max-iterations ５', 'run --prompt-file=P --max-iterations=5', 'fix the login page'],
    [
      'make ls -v and rm -rf safe -max-iterations=2',
      'run --prompt-file=P --max-iterations=2',
      'make ls -v and rm -rf safe',
    ],
    [
      'run tests until they pass --continue --worktree',
      'run --prompt-file=P --continue --worktree',
      'run tests until they pass',
    ],
    [
      '"- one - two" --agent codex --model m --max-hours .5 --max-cost 2',
      'run --prompt-file=P --max-hours=0.5 --max-cost=2 --agent=codex --model=m',
      '- one - two',
    ],
  ]) {
    it(`starts "${args}" for ${line}`, () => {
      const loop = parse(line);
      assert.deepEqual([runnerArguments(loop, 'P').join(' '), loop.goal.prompt], [args, prompt]);
    });
  }

  for (const [line, message] of [
    ['"Add tests', /not closed/],
    ['go --max-iteration 3', /no option --max-iteration/],
    ['go --max-iterations', /needs a value/],
    ['go --model --worktree', /needs a value/],
    ['go --max-iterations 0', /cannot be "0"/],
    ['go --max-iterations 2.5', /cannot be "2.5"/],
    ['go --agent bard', /cannot be "bard"/],
    ['go --worktree=no', /takes no value/],
    ['go --story a', /--story does not go/],
    ['--completion-promise DONE', /--completion-promise does not go/],
    ['" "', /prompt is empty/],
    ['go --prompt-file a.md', /two prompts/],
    ['--prompt-file missing.md', /no such file/],
  ]) {
    it(`refuses ${line}`, () => assert.throws(() => parse(line), { code: 'usage', message }));
  }

  it('reads a prompt file from the root, however it was saved', () => {
    const { root } = new Sandbox().write({ 'goal.md': Buffer.from('\ufeffテストを追加', 'utf16le') });
    assert.equal(parse('--prompt-file goal.md', root).goal.prompt, 'テストを追加');
  });

  it("knows every option of the terminal's loops", async () => {
    const project = nodeProject();
    const helps = await Promise.all(['run', 'fix'].map((command) => ralph(project, [command, '--help'])));
    const flags = helps.flatMap(({ stdout }) => stdout.match(/(?<=^ +)--[a-z-]+/gm));
    const isUnknown = (flag) => {
      try {
        return !parse(flag);
      } catch ({ message }) {
        return /no option/.test(message);
      }
    };
    assert.ok(flags.includes('--max-iterations'));
    // A chat loop is started from its chat.
    assert.deepEqual(
      flags.filter((flag) => flag !== '--chat' && isUnknown(flag)),
      [],
    );
  });
});
