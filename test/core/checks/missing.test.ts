import assert from 'node:assert/strict';
import { couldNotStart, whyMissing } from '../../../src/core/checks/missing';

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

describe('whyMissing', () => {
  for (const [command, output, testsRun] of [
    [
      'npm test -- a.test.ts',
      'No test files found, exiting with code 1\n\nfilter: a.test.ts\ninclude: **',
      0,
    ],
    ['npx vitest run a b', 'No test files found, exiting with code 1\n\nfilter: a, b', 0],
    ['npx jest cart', 'No tests found, exiting with code 1\nPattern: cart - 0 matches', 0],
    ['npx mocha test/a.js', 'Error: No test files found: "test/a.js"', 0],
    ['node --test a.test.js', "Could not find '/project/a.test.js'", 0],
    ['pytest a.py::b', 'ERROR: not found: /project/a.py::b', 0],
    ['cargo test --test cart', 'error: no test target named `cart`.', 0],
    ['node test/cart.js', "Error: Cannot find module '/project/test/cart.js'", 0],
    ['node check.js', "Error: Cannot find module '/tests/project/check.js'", undefined],
    ['make test', "make: *** No rule to make target 'test'.  Stop.", undefined],
    ['jest a.test.js', '/bin/sh: jest: command not found', undefined],
  ]) {
    it(`${command} has run ${testsRun} tests`, () =>
      assert.equal(whyMissing(command, output).counts?.passed, testsRun));
  }
});
