import assert from 'node:assert/strict';
import path from 'node:path';
import { ralph, REPOSITORY, scriptAgent, status } from '../support/cli';
import { dotnetTestProject } from '../support/dotnet-tests';
import { Sandbox } from '../support/sandbox';
import { needs } from '../support/toolchains';

const tool = (file) => JSON.stringify(path.join(REPOSITORY, 'node_modules', file));

/** For each language: a project, and the files of a function `name` of `a` and `b`, and of a test of it. */
const LANGUAGES = {
  TypeScript: {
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
    toolchain: 'pytest',
    verifier: 'pytest -q',
    files: { '.gitignore': '__pycache__\n.pytest_cache\n' },
    code: (name, body) => ({ [`${name}.py`]: `def ${name}(a, b):\n    return ${body}\n` }),
    test: (name, call, wanted) => ({
      [`test_${name}.py`]: `from ${name} import *\n\ndef test_${name}():\n    ${wanted ? `assert ${call} == ${wanted}` : call}\n`,
    }),
  },
  Go: {
    toolchain: 'go',
    verifier: 'go test -vet=off ./...',
    files: { 'go.mod': 'module calc\n\ngo 1.21\n' },
    code: (name, body) => ({
      [`${name}.go`]: `package calc\n\nfunc ${name}(a, b int) int { return ${body} }\n`,
    }),
    test: (name, call, wanted) => ({
      [`${name}_test.go`]: `package calc\n\nimport "testing"\n\nfunc Test${name}(t *testing.T) { ${wanted ? `if ${call} != ${wanted} { t.Fatal("wrong") }` : call} }\n`,
    }),
  },
  'C#': {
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

for (const [language, { toolchain, verifier, files, code, test }] of Object.entries(LANGUAGES)) {
  describe(`the evidence in a real ${language} project`, function () {
    this.timeout(300_000);
    const installed = toolchain && needs(toolchain);

    it('is "tested" for a test that notices the change, and "claimed" for a hollow one', async () => {
      const sandbox = installed ? installed.addTo(new Sandbox()) : new Sandbox();
      const work = {
        real: { ...code('Minus', 'a - b'), ...test('Minus', 'Minus(3, 2)', 1) },
        hollow: { ...code('Plus', 'a + b'), ...test('Plus', 'Plus(3, 2)') },
      };
      const agent = scriptAgent(sandbox, { real: [{ write: work.real }], hollow: [{ write: work.hollow }] });
      const config = { agent, verifiers: [verifier], maxAttempts: 1, mutants: 1 };
      const plan = Object.keys(work).map((id) => ({ id, title: 'Work', passes: false }));
      sandbox.write({ ...files, ...code('First', 'a'), ...test('First', 'First(3, 2)', 3) });
      sandbox.write({ '.ralph/config.json': config, '.ralph/prd.json': plan }).commit();

      const { output } = await ralph(sandbox, ['run']);
      const [real, hollow] = (await status(sandbox)).plan.stories;
      assert.deepEqual([real.evidence, hollow.evidence], ['tested', 'claimed'], output);
      assert.match(real.facts.join(), /^1 new test; it notices when .*Minus.* is changed/);
      assert.match(
        hollow.facts.join(),
        /^1 new test, which still passes when line \d of Plus\.\w+ is changed/,
      );
      for (const [file, text] of Object.entries({ ...work.real, ...work.hollow }))
        assert.equal(`${sandbox.git('show', `HEAD:${file}`)}\n`, text);
      assert.equal(sandbox.git('status', '--porcelain'), '');
    });
  });
}
