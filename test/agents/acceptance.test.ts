import assert from 'node:assert/strict';
import { ralph, status } from '../support/cli';
import { dotnetTestProject } from '../support/dotnet-tests';
import { needsAgent } from '../support/model/connect';
import { TOKENS } from '../support/model/server';
import { Sandbox } from '../support/sandbox';
import { needs } from '../support/toolchains';

const testOf = (name, expected) =>
  `import { ${name} } from './${name}.js';\n\ntest('${name}', () => expect(${name}(6, 3)).toBe(${expected}));\n`;
const codeOf = (name, operator) => `export const ${name} = (a, b) => a ${operator} b;\n`;

/** For each runner: the project, what the author adds for `subtract`, and the code that passes that. */
const PROJECTS = {
  vitest: {
    verifier: 'vitest run --globals',
    files: {
      '.gitignore': 'node_modules\n',
      'package.json': { type: 'module' },
      'add.js': codeOf('add', '+'),
      'add.test.js': testOf('add', 9),
    },
    tests: ['subtract.test.js', testOf('subtract', 3)],
    code: ['subtract.js', codeOf('subtract', '-')],
  },
  pytest: {
    verifier: 'pytest',
    files: { '.gitignore': '__pycache__\n' },
    tests: [
      'test_calc.py',
      'from calc import subtract\n\n\ndef test_it():\n    assert subtract(6, 3) == 3\n',
    ],
    code: ['calc.py', 'def subtract(a, b):\n    return a - b\n'],
  },
  dotnet: {
    verifier: 'dotnet test',
    files: {
      ...dotnetTestProject(),
      'AddTests.cs': 'public class AddTests { public static void Adds() => Assert.Equal(9, 6 + 3); }\n',
    },
    tests: [
      'CalcTests.cs',
      'public class CalcTests { public static void Subtracts() => Assert.Equal(3, Calc.Subtract(6, 3)); }\n',
    ],
    code: ['Calc.cs', 'public class Calc\n{\n    public static int Subtract(int a, int b) => a - b;\n}\n'],
  },
};

for (const [runner, agent] of [
  ['vitest', 'claude'],
  ['pytest', 'codex'],
  ['dotnet', 'claude'],
]) {
  describe(`tests first and the goal check, with the real ${agent} and ${runner}`, function () {
    this.timeout(900_000);
    const [cli, toolchain] = [needsAgent(agent), needs(runner)];
    const { verifier, files, tests, code } = PROJECTS[runner];

    it('proves a feature whose test did not even load or build before', async () => {
      const sandbox = toolchain.addTo(new Sandbox());
      sandbox
        .write({
          ...files,
          '.ralph/config.json': { agent, verifiers: [verifier], testsFirst: true, goalCheck: true },
          '.ralph/prd.json': [{ id: 'S-1', title: 'Subtract two numbers', passes: false }],
          '.ralph/goal.md': 'A calculator.\n',
        })
        .commit();
      const write = ([file, content]) => ({ write: sandbox.path(file), content });
      const model = await cli.connect(sandbox, ({ text, step }) => {
        if (text.includes('You write the tests'))
          return [write(tests), write(['stub.txt', 'No test\n'])][step] ?? { say: 'One test.' };
        if (text.includes('the goal below'))
          return [write(['gap.txt', 'Not its to write\n'])][step] ?? { say: 'Nothing is missing.' };
        return [write(code)][step] ?? { say: '<promise>COMPLETE</promise>' };
      });

      const { code: exit, output } = await ralph(sandbox, ['run']);
      assert.equal(exit, 0, output);
      assert.match(output, /Put back: stub\.txt[^]*found no gap/);
      assert.doesNotMatch(output, /Put back: gap\.txt/);
      const { run, plan } = status(sandbox);
      const [{ evidence, facts, usage }] = plan.stories;
      assert.deepEqual([evidence, run.iteration], ['proven', 1], output);
      assert.match(facts.join(' '), /written first failed.*notices when `subtract` is changed/i);
      assert.equal(usage.inputTokens, 5 * TOKENS.input);
      assert.equal(run.usage.inputTokens, model.requests.length * TOKENS.input);
      assert.deepEqual(
        sandbox.git('diff', '--name-only', 'main', '--', ':!.ralph').split('\n'),
        [tests[0], code[0]].sort(),
      );
      assert.equal(sandbox.git('status', '--short'), '');
    });
  });
}
