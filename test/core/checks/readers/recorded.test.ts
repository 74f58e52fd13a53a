import assert from 'node:assert/strict';
import fs from 'node:fs';
import expected from './fixtures/expected.json';
import { FIXTURES, outline, read, recorded } from './read';

const eachLine = (text, change) => text.split('\n').map(change).join('\n');

describe('recorded output', () => {
  const names = fs.readdirSync(FIXTURES).flatMap((file) => /^(.*)\.txt$/.exec(file)?.[1] ?? []);

  for (const name of names) {
    it(`${name} reads as expected, however it was printed`, () => {
      const output = recorded(name);
      const clean = read(output);
      assert.deepEqual(outline(clean), expected[name]);

      assert.deepEqual(read(output.replaceAll('\n', '\r\n')), clean, 'CRLF');
      assert.deepEqual(read(output.replace(/\S+/g, '\x1b[1;31m$&\x1b[0m')), clean, 'colour');
      assert.deepEqual(read(eachLine(output, (line) => `@shop/web:test: ${line}`)), clean, 'under Turborepo');
      const root = '/home/山田/work tree (2)';
      assert.deepEqual(read(output.replaceAll('/project', root), { root }), clean, 'another root');
      const onWindows = output.replace(
        /\/project[^\s:'[\]()]*/g,
        (file) => `C:${file.replaceAll('/', '\\')}`,
      );
      assert.deepEqual(outline(read(onWindows, { root: 'c:\\project' })), outline(clean), 'Windows');
    });
  }

  const messages = [
    ['dotnet-build', 'Dereference of a possibly null reference.'],
    ['dotnet-build-cp932', 'null 参照の可能性があるものの逆参照です。'],
    ['dotnet-test', 'Assert.Equal() Failure: Values differ\nExpected: 5\nActual:   2'],
    ['tsc-pretty', "Cannot find name 'missing'."],
    ['eslint', 'Unexpected console statement'],
    ['node-tap', 'Expected values to be strictly equal:\n2 !== 5\nexpected: 5\nactual: 2'],
    ['node-tap', "Error: Cannot find module '../src/missing'\ntest failed"],
    ['node22-spec', 'AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:\n2 !== 5'],
    [
      'mocha',
      'AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:\n2 !== 5\n+ expected - actual\n-2\n+5',
    ],
    ['jest', 'expect(received).toBe(expected) // Object.is equality\nExpected: 5\nReceived: 2'],
    ['vitest', 'AssertionError: expected 2 to be 5 // Object.is equality\n- Expected\n+ Received\n- 5\n+ 2'],
    ['pytest', 'assert 2 == 5'],
    ['pytest-load', "ModuleNotFoundError: No module named 'missing'"],
    ['go-test', 'got 2, want 5'],
    ['go-test-verbose', 'got 2, want 5'],
    ['cargo-build', 'mismatched types: expected `i32`, found `&str`'],
    ['cargo-test', 'assertion `left == right` failed\n  left: 2\n right: 5'],
    ['phpunit', 'Failed asserting that 2 is identical to 5.'],
    ['ruff', '`os` imported but unused'],
    ['mypy-pretty', 'Incompatible return value type (got "str", expected "int")'],
    ['unittest', 'AssertionError: 2 != 5'],
    ['biome', 'This is an unexpected use of the debugger statement.'],
    ['bun', 'error: expect(received).toBe(expected)\nExpected: 5\nReceived: 2'],
    ['maven-test', 'java.lang.AssertionError: expected:<5> but was:<2>'],
  ];
  for (const [name, message] of messages) {
    it(`${name} says ${JSON.stringify(message.slice(0, 40))}`, () => {
      const { diagnostics, tests } = read(recorded(name));
      const found = [...diagnostics, ...tests].map((problem) => problem.message);
      assert.ok(found.includes(message), found.join('\n--\n'));
    });
  }

  it('reads any two tools in a row as it reads each alone', () => {
    const tools =
      'dotnet-build dotnet-test tsc eslint node-tap node-spec mocha jest-verbose vitest-verbose pytest-verbose go-test-verbose go-vet cargo-test phpunit maven-test ruff mypy-pretty unittest-verbose biome bun gradle-test';
    const facts = ({ diagnostics, tests }) => [
      ...diagnostics.map(({ file, message }) => `${file} ${message}`),
      ...tests.map(({ status, name }) => `${status} ${name}`),
    ];
    const alone = tools.split(' ').map((name) => ({ name, result: read(recorded(name)) }));
    for (const first of alone) {
      for (const second of alone) {
        const label = `${first.name}, then ${second.name}`;
        const both = read(recorded(first.name) + recorded(second.name));
        assert.deepEqual(
          new Set(facts(both)),
          new Set([...facts(first.result), ...facts(second.result)]),
          label,
        );
        for (const status of ['passed', 'failed', 'skipped']) {
          const sum = (first.result.counts?.[status] ?? 0) + (second.result.counts?.[status] ?? 0);
          assert.equal(both.counts?.[status] ?? 0, sum, label);
        }
      }
    }
  });
});
