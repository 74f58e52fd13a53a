import type { Sides } from '../../git/change';
import { newLines } from '../mutants/mutants';
import { textIn } from '../source-text';
import { isTestFile } from './tests';

/** A line that may be rewritten for a new test: one with no word, or an import. */
const INCIDENTAL = /^\W*$|^\s*(import|from|using|use)\b|= require\(/;

/** Whether all that changed is tests, of which no line has gone. */
export async function onlyAddsTests({ changes, before, after }: Sides): Promise<boolean> {
  if (changes.length === 0 || !changes.every(({ path }) => isTestFile(path))) return false;
  for (const { path } of changes.filter(({ kind }) => kind !== 'added')) {
    const [old, now] = [await textIn(before, path), await textIn(after, path)];
    const lines = old.split('\n');
    if (!newLines(now, old).every((line) => INCIDENTAL.test(lines[line - 1] ?? ''))) return false;
  }
  return true;
}
