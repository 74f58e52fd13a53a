import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { EXIT_CODES } from '../../src/cli/exit';
import { OPTIONS } from '../../src/cli/options';
import { flagOf } from '../../src/core/config/options';
import { COMMANDS } from '../../src/cli/table';

const page = fs.readFileSync(path.join(__dirname, '..', '..', 'docs', 'loops.md'), 'utf8');

/** The cells of the table under a heading, without their backquotes. */
function table(heading) {
  const section = page.split(/^## /m).find((each) => each.startsWith(`${heading}\n`));
  const rows = section
    .split('\n')
    .filter((line) => line.startsWith('|'))
    .slice(2);
  return rows.map((row) =>
    row
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => cell.replace(/[`\\]/g, '').trim()),
  );
}

describe('docs/loops.md', () => {
  it('has every command with its options', () => {
    assert.deepEqual(
      table('Commands').map(([usage, , options]) => [usage, options]),
      COMMANDS.map(({ name, args = '', options }) => [
        `${name} ${args}`.trim(),
        options.map(flagOf).join(' '),
      ]),
    );
  });

  it('explains every option', () => {
    assert.deepEqual(
      table('Options').map(([option]) => option),
      Object.entries(OPTIONS).map(([name, { value = '' }]) => `${flagOf(name)} ${value}`.trim()),
    );
  });

  it("has every outcome's exit code", () => {
    const meanings = new Map(table('Exit codes'));
    for (const [outcome, code] of Object.entries(EXIT_CODES))
      assert.ok(meanings.get(`${code}`).includes(outcome), outcome);
  });
});
