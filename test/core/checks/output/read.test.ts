import assert from 'node:assert/strict';
import fc from 'fast-check';
import { outline, read, recorded } from '../readers/read';

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join('\n');

describe('reading output', () => {
  const NOISE = `2026-01-02 10:11:12 INFO server.js:10: listening
src/app.js:12: connected
    at handle (/project/src/app.js:3:9)
  File "/project/app.py", line 3, in <module>
/project/app.py:8: DeprecationWarning: old
main.go:12: retrying
error: the mock refused
ok 200 /health
# pass 3
  ✔ connected
  1) first step
  Failed to restore the session
  10:15  error  timeout
src/a.ts(1,1): error TS2322: printed by a test of the compiler's wrapper
`;

  it('finds nothing in the logs of a green run', () => {
    assert.deepEqual(outline(read(NOISE, { isGreen: true })), []);
  });

  it("keeps a failure's frames in the order of the calls", () => {
    const places = ['src/Version.cs:92', 'src/Range.cs:272', 'src/Version.cs:50', 'test/RangeTests.cs:7'];
    const frames = places.map((place) => `   at A.B() in /project/${place.replace(':', ':line ')}`);
    const [{ file, line, message }] = read(
      ['  Failed A.Parses [1 ms]', '   No.', ...frames].join('\n'),
    ).tests;
    assert.deepEqual([...message.split('\nat '), `${file}:${line}`], ['No.', ...places]);
  });

  it("gives the diff under a group of Vitest's failures to the first alone", () => {
    const headings = ['zero', 'twelve'].map((title) => ` FAIL  a.test.ts > ${title}`);
    const { tests } = read(
      [...headings, 'AssertionError: no', '', 'Expected: 0', ' ❯ a.test.ts:3:1'].join('\n'),
    );
    assert.deepEqual(
      tests.map(({ message, line }) => [message, line]),
      [
        ['AssertionError: no\nExpected: 0', 3],
        ['AssertionError: no', 3],
      ],
    );
  });

  it('keeps the warnings of a green run', () => {
    assert.equal(read(recorded('dotnet-warnings'), { isGreen: true }).diagnostics.length, 4);
  });

  it('takes a bare place for a problem only when nothing else explains the failure', () => {
    const logged = 'src/app.js:12: connected\n';
    assert.equal(read(logged).diagnostics.length, 1);
    assert.deepEqual(read(logged + recorded('jest')).diagnostics, []);
  });

  for (const [name, line] of [
    ['mocha', '2 !== 5'],
    ['node-tap', '            2 !== 5'],
    ['pytest', 'src/cart.py:3: loaded'],
  ]) {
    it(`does not read what a failure of ${name} quotes`, () => {
      const indent = /^ */.exec(line)[0];
      const quoting = recorded(name).replace(
        line,
        `${line}\n${indent}A.cs(1,1): error CS0103: x\n${indent}  7 passing (1ms)`,
      );
      assert.notEqual(quoting, recorded(name));
      assert.deepEqual(outline(read(quoting)), outline(read(recorded(name))));
    });
  }

  it('does not count what a test prints into TAP', () => {
    const output = recorded('node-tap');
    assert.deepEqual(read(output.replace('# Subtest: cart', '# pass 99\n$&')).counts, read(output).counts);
  });

  it('keeps apart the lines of tasks that run together', () => {
    const [a, b] = ['mocha', 'eslint'].map((name) => recorded(name).split('\n'));
    const mixed = a.flatMap((line, index) => [`apps/a test: ${line}`, `apps/b lint: ${b[index] ?? ''}`]);
    assert.deepEqual(read(mixed.join('\n')), read(recorded('mocha') + recorded('eslint')));
  });

  it('lets a failure speak for tests that share its name', () => {
    assert.deepEqual(outline(read('test adds ... FAILED\ntest adds ... ok')), ['failed adds']);
  });

  it('finds the project at the end of a very long line', () => {
    const line = `/project/A.cs(1,1): error CS0103: ${'x'.repeat(100_000)} [/project/A.csproj]`;
    assert.deepEqual(outline(read(line)), ['error CS0103 A.cs:1 [msbuild A.csproj]']);
  });

  it('keeps a failure that comes after more passing tests than it names', () => {
    const { tests, isCapped } = read(`${lines(50_001, (n) => `test t${n} ... ok`)}\ntest last ... FAILED`);
    assert.deepEqual([outline({ diagnostics: [], tests }), isCapped], [['failed last'], undefined]);
  });

  it('survives the lines of all tools in any order', () => {
    const names = [
      'node-tap',
      'node-spec',
      'mocha',
      'mocha-load',
      'jest-verbose',
      'vitest',
      'pytest',
      'go-test',
      'cargo-test',
    ];
    const line = fc.constantFrom(...new Set(names.flatMap((name) => recorded(name).split('\n'))));
    const property = fc.property(fc.array(fc.oneof(line, line, fc.string()), { size: 'large' }), (output) => {
      const { tests, counts = {} } = read(output.join('\n'));
      assert.equal(new Set(tests.map((test) => test.name)).size, tests.length);
      assert.ok(Object.values(counts).every((count) => Number.isInteger(count) && count >= 0));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
