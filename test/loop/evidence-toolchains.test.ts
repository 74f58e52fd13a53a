import assert from 'node:assert/strict';
import path from 'node:path';
import { ralph, REPOSITORY, scriptAgent, status } from '../support/cli';
import { dotnetTestProject, keepCompilerRunning } from '../support/dotnet-tests';
import { Sandbox } from '../support/sandbox';
import { needs } from '../support/toolchains';

const tool = (file) => JSON.stringify(path.join(REPOSITORY, 'node_modules', file));

/** The kinds of test that an agent writes: the function's name and body, what the test expects, and what the loop says. */
const KINDS = {
  real: ['Minus', 'a - b', 1, 'tested', /^1 new test; it notices when .*Minus.* is changed/],
  hollow: [
    'Plus',
    'a + b',
    undefined,
    'claimed',
    /^1 new test, which still passes when line \d of Plus\.\w+ is changed/,
  ],
};

/** For each language: the kinds that it tries, a project, and the files of a function of `a` and `b` and of its test. */
const LANGUAGES = {
  TypeScript: {
    kinds: ['real'],
    verifier: `node ${tool('mocha/bin/mocha.js')} --require ${tool('tsx/dist/cjs/index.cjs')} "test/*.ts"`,
    files: { 'package.json': {} },
    code: (name, body) => ({
      [`${name}.ts`]: `export const ${name} = (a: number, b: number): number => ${body};\n`,
    }),
    test: (name, call, wanted) => ({
      [`test/${name}.test.ts`]: `import assert from 'node:assert';\nimport { ${name} } from '../${name}';\nit('${name}', () => ${wanted ? `assert.equal(${call}, ${wanted})` : call});\n`,
    }),
  },
  Python: {
    kinds: ['hollow'],
    toolchain: 'pytest',
    verifier: 'pytest -q',
    files: { '.gitignore': '__pycache__\n.pytest_cache\n' },
    code: (name, body) => ({ [`${name}.py`]: `def ${name}(a, b):\n    return ${body}\n` }),
    test: (name, call, wanted) => ({
      [`test_${name}.py`]: `from ${name} import *\n\ndef test_${name}():\n    ${wanted ? `assert ${call} == ${wanted}` : call}\n`,
    }),
  },
  Go: {
    kinds: ['real', 'hollow'],
    toolchain: 'go',
    verifier: 'go test ./...',
    files: { 'go.mod': 'module calc\n\ngo 1.21\n' },
    code: (name, body) => ({
      [`${name}.go`]: `package calc\n\nfunc ${name}(a, b int) int { return ${body} }\n`,
    }),
    test: (name, call, wanted) => ({
      [`${name}_test.go`]: `package calc\n\nimport "testing"\n\nfunc Test${name}(t *testing.T) { ${wanted ? `if ${call} != ${wanted} { t.Fatal("wrong") }` : call} }\n`,
    }),
  },
  'C#': {
    kinds: ['real'],
    toolchain: 'dotnet',
    verifier: 'dotnet test',
    files: dotnetTestProject(),
    code: (name, body) => ({
      [`${name}.cs`]: `static partial class Calc\n{\n    public static int ${name}(int a, int b) => ${body};\n}\n`,
    }),
    test: (name, call, wanted) => ({
      [`${name}Tests.cs`]: `public class ${name}Tests\n{\n    public static void Works() => ${wanted ? `Assert.Equal(${wanted}, Calc.${call})` : `Calc.${call}`};\n}\n`,
    }),
  },
};

for (const [language, { kinds, toolchain, verifier, files, code, test }] of Object.entries(LANGUAGES)) {
  describe(`the evidence in a real ${language} project`, function () {
    this.timeout(300_000);
    const installed = toolchain && needs(toolchain);

    for (const [name, body, wanted, evidence, facts] of kinds.map((kind) => KINDS[kind])) {
      it(`is "${evidence}" for a test that ${wanted ? 'notices the change' : 'is hollow'}`, async () => {
        const sandbox = installed ? installed.addTo(new Sandbox()) : new Sandbox();
        if (toolchain === 'dotnet') keepCompilerRunning(sandbox);
        const work = { ...code(name, body), ...test(name, `${name}(3, 2)`, wanted) };
        const agent = scriptAgent(sandbox, [{ write: work }]);
        const config = { agent, verifiers: [verifier], maxAttempts: 1, mutants: 1 };
        const plan = [{ id: 'S1', title: 'Work', passes: false }];
        sandbox.write({ ...files, ...code('First', 'a'), ...test('First', 'First(3, 2)', 3) });
        sandbox.write({ '.ralph/config.json': config, '.ralph/prd.json': plan }).commit();

        const { output } = await ralph(sandbox, ['run']);
        const [story] = status(sandbox).plan.stories;
        assert.equal(story.evidence, evidence, output);
        assert.match(story.facts.join(), facts);
        for (const [file, text] of Object.entries(work))
          assert.equal(`${sandbox.git('show', `HEAD:${file}`)}\n`, text);
        assert.equal(sandbox.git('status', '--porcelain'), '');
      });
    }
  });
}
