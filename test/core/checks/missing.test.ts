import assert from 'node:assert/strict';
import { couldNotStart, lacksTests } from '../../../src/core/checks/missing';

describe('couldNotStart', () => {
  for (const [command, output, expected] of [
    ['dotnet build', 'MSBUILD : error MSB1003: Specify a project or solution file.', true],
    ['cargo test', 'error: could not find `Cargo.toml` in `/project` or any parent directory', true],
    [
      'go test ./...',
      'pattern ./...: directory prefix . does not contain main module or its selected dependencies',
      true,
    ],
    ['jest', "'jest' is not recognized as an internal or external command,", true],
    ['jest', "'jest' は、内部コマンドまたは外部コマンド、", true],
    ['jest', '/bin/sh: jest: command not found', true],
    ['python3 x.py', "python3: can't open file '/project/x.py': [Errno 2] No such file or directory", true],
    ['python3 -m pytest', '/usr/bin/python3: No module named pytest', true],
    ['phpunit x.php', 'Cannot open file "x.php".', true],
    ['npx jest cart', 'No tests found, exiting with code 1\nPattern: cart - 0 matches', true],
    ['make test', "make: *** No rule to make target 'test'.  Stop.", true],
    ['make test', "make: *** No rule to make target 'cart.c', needed by 'test'.  Stop.", false],
    ['python3 x.py', "ModuleNotFoundError: No module named 'cart'", false],
    ['node check.js', '/bin/sh: 1: convert: not found', false],
    ['sh scripts/check.sh', 'sh: 1: heck: not found', false],
  ]) {
    it(`${command}: ${output.slice(0, 50)} -> ${expected}`, () =>
      assert.equal(couldNotStart(command, output), expected));
  }
});

describe('lacksTests', () => {
  for (const [command, output, expected] of [
    [
      'npm test -- a.test.ts',
      'No test files found, exiting with code 1\n\nfilter: a.test.ts\ninclude: **',
      true,
    ],
    ['npx vitest run a b', 'No test files found, exiting with code 1\n\nfilter: a, b', true],
    ['npx jest cart', 'No tests found, exiting with code 1\nPattern: cart - 0 matches', true],
    ['npx mocha test/a.js', 'Error: No test files found: "test/a.js"', true],
    ['node --test a.test.js', "Could not find '/project/a.test.js'", true],
    ['pytest a.py::b', 'ERROR: not found: /project/a.py::b', true],
    ['cargo test --test cart', 'error: no test target named `cart`.', true],
    ['node test/cart.js', "Error: Cannot find module '/project/test/cart.js'", true],
    ['node check.js', "Error: Cannot find module '/tests/project/check.js'", false],
    ['make test', "make: *** No rule to make target 'test'.  Stop.", false],
    ['jest a.test.js', '/bin/sh: jest: command not found', false],
  ]) {
    it(`${command} -> ${expected}`, () => assert.equal(lacksTests(command, output), expected));
  }
});
