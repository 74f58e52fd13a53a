import assert from 'node:assert/strict';
import { requirePrograms } from '../../../src/core/checks/require-programs';

const START = { hasCode: true, open: [{ title: 'Add a cart to eslint-free.js' }] };
const result = (run, tail, state = 'missing') => [{ verifier: { run }, state, tail }];
const NO_ESLINT = result('eslint .', '/bin/sh: 1: eslint: not found');

describe('requirePrograms', () => {
  for (const [results, message, remedy = /"setup"/] of [
    [NO_ESLINT, /"eslint \." needs eslint,/],
    [
      result('npm test', '> test\n> jest --ci\n\nsh: 1: jest: not found'),
      /needs jest,/,
      /"npm install".*"setup"/,
    ],
    [result('pnpm test', '/bin/sh: 1: pnpm: not found'), /needs pnpm,/, /^Install pnpm/],
    [result('node --test && tsc', '# pass 1\n/bin/sh: 1: tsc: not found', 'red'), /needs tsc,/],
    [
      result('timeout 60 ruff check', 'timeout: failed to run command ‘ruff’: No such file or directory'),
      /needs ruff,/,
    ],
    [result('python -m mypy .', '/usr/bin/python: No module named mypy'), /needs mypy,/],
    [result('uv run mypy .', 'error: Failed to spawn: `mypy`'), /needs mypy,/],
    [result('dotnet test', "'dotnet' は、内部コマンドまたは外部コマンド、"), /needs dotnet,/],
  ]) {
    it(`refuses ${results[0].verifier.run}`, () =>
      assert.throws(() => requirePrograms(results, START), { message, remedy }));
  }

  for (const [name, results, start] of [
    ['a project with no code yet', NO_ESLINT, { hasCode: false }],
    ['a story that names the program', NO_ESLINT, { open: [{ title: 'Set up ESLint.' }] }],
    [
      'one that does so in Japanese',
      NO_ESLINT,
      { open: [{ title: 'a', criteria: ['ＥＳＬｉｎｔを導入する'] }] },
    ],
    ['a script that is yet to be written', result('npm test', 'npm error Missing script: "test"')],
    ['a test that misses a program', result('node --test', 'sh: 1: convert: not found', 'red')],
    ['a program that the command can do without', result('a || true', 'sh: 1: a: not found', 'green')],
  ]) {
    it(`allows ${name}`, () => assert.doesNotThrow(() => requirePrograms(results, { ...START, ...start })));
  }
});
