import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { EXIT_CODES } from '../../src/cli/exit';
import { OPTIONS } from '../../src/cli/options';
import { flagOf } from '../../src/core/config/options';
import { commandGroups } from '../../src/cli/table';

const page = fs.readFileSync(path.join(__dirname, '..', '..', 'docs', 'loops.md'), 'utf8');

/** Each item of the list under a heading, as its term and what follows the colon, without backquotes. */
function list(heading): [string, string][] {
  const section = page.split(/^## /m).find((each) => each.startsWith(`${heading}\n`));
  return [...section.matchAll(/^- `(.+?)`[^:\n]*(?:: (.+))?$/gm)].map(([, term, text = '']) => [
    term,
    text.replaceAll('`', ''),
  ]);
}

describe('docs/loops.md', () => {
  it('has every command with its options', () => {
    assert.deepEqual(
      list('Commands'),
      Object.values(commandGroups())
        .flat()
        .map(({ name, args = '', options }) => [`${name} ${args}`.trim(), options.map(flagOf).join(' ')]),
    );
  });

  it('explains every option', () => {
    assert.deepEqual(
      list('Options').flatMap(([option, meaning]) => (meaning ? [option] : [])),
      Object.entries(OPTIONS).map(([name, { value = '' }]) => `${flagOf(name)} ${value}`.trim()),
    );
  });

  it("has every outcome's exit code", () => {
    const meanings = new Map(list('Exit codes'));
    for (const [outcome, code] of Object.entries(EXIT_CODES))
      assert.ok(meanings.get(`${code}`).includes(outcome), outcome);
  });
});
