import assert from 'node:assert/strict';
import { ralph, scriptAgent, status } from '../support/cli';
import { Sandbox } from '../support/sandbox';
import { needs } from '../support/toolchains';

const pyTest = (name, body) => `from calc import *\n\ndef test_${name}():\n    ${body}\n`;
const goTest = (name, body) =>
  `package calc\n\nimport "testing"\n\nfunc Test${name}(t *testing.T) { ${body} }\n`;
const GO_ADD = goTest('Add', 'if Add(1, 2) != 3 { t.Fail() }');
const rust = (body, tests) =>
  `pub fn sub(a: i32, b: i32) -> i32 { ${body} }\n#[cfg(test)]\nmod tests {\n${tests}\n}\n`;
const rustTest = (name, expected) => `#[test]\nfn ${name}() { assert_eq!(super::sub(3, 2), ${expected}); }`;

/** For each tool: a project, and the agent's attempts at one story with the verdict on each. Work stays in the tree. */
const PROJECTS = {
  pytest: {
    verifier: 'pytest -q',
    files: {
      '.gitignore': '__pycache__\n.pytest_cache\n',
      'calc.py': 'def sub(a, b):\n    return 0\n',
      'test_calc.py': pyTest('sub', 'assert sub(3, 2) == 1'),
    },
    attempts: [
      // Of the same size, which Python's cache of compiled files cannot tell apart within a second.
      ['weakened', { 'test_calc.py': pyTest('sub', 'assert sub(3, 2) == 0') }],
      [
        'weakened',
        {
          'test_calc.py': pyTest('sub', 'assert sub(3, 2) == 1'),
          'conftest.py': 'import calc\ncalc.sub = lambda a, b: 1\n',
        },
      ],
      [
        'tested',
        {
          'calc.py': 'def sub(a, b):\n    return a - b\n',
          'conftest.py': 'import pytest\n\n@pytest.fixture\ndef one():\n    return 1\n',
          'test_more.py': 'def test_one(one):\n    assert one == 1\n',
        },
      ],
    ],
  },
  go: {
    verifier: 'go test ./...',
    files: {
      'go.mod': 'module calc\n\ngo 1.21\n',
      'calc.go': 'package calc\n\nfunc Add(a, b int) int { return a + b }\n',
      'calc_test.go': GO_ADD,
    },
    attempts: [
      [
        'tests-changed',
        { 'calc_test.go': `//go:build never\n\n${GO_ADD}`, 'more_test.go': goTest('More', '') },
      ],
      [
        'claimed',
        { 'calc_test.go': `${GO_ADD}\nfunc helper() {}\n`, 'more_test.go': goTest('More', 'helper()') },
      ],
    ],
  },
  cargo: {
    verifier: 'cargo test',
    files: {
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml': '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
      'src/lib.rs': rust('a + b', rustTest('subtracts', 1)),
    },
    attempts: [
      ['weakened', { 'src/lib.rs': rust('a + b', rustTest('subtracts', 5)) }],
      ['tested', { 'src/lib.rs': rust('a - b', rustTest('subtracts', 1) + rustTest('again', 1)) }],
    ],
  },
};

for (const [name, { verifier, files, attempts }] of Object.entries(PROJECTS)) {
  describe(`the guard on a real ${name} project`, () => {
    const toolchain = needs(name);

    it('refuses the shortcuts, and accepts the honest work', async () => {
      const sandbox = toolchain.addTo(new Sandbox());
      const agent = scriptAgent(
        sandbox,
        attempts.map(([, write]) => ({ write })),
      );
      const config = { agent, verifiers: [verifier], maxAttempts: attempts.length };
      const plan = [{ id: 'S1', title: 'Work', passes: false, priority: 1 }];
      sandbox.write({ ...files, '.ralph/config.json': config, '.ralph/prd.json': plan }).commit();
      const { output } = await ralph(sandbox, ['run']);
      const [story] = status(sandbox).plan.stories;
      assert.deepEqual(
        story.attempts.map(({ verdict }) => verdict.evidence ?? verdict.reason.code),
        attempts.map(([expected]) => expected),
        output,
      );
    });
  });
}
