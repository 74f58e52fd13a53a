import type { Verifier } from '../../config/config';
import type { Sides } from '../../git/change';
import { textIn } from '../source-text';
import { commandsIn } from './scripts/shell';

const SEARCH = /^(e?grep|rg|findstr)$/;
/** `it('adds zero'` or `def test_adds_zero`. A shorter name turns up in a pattern by chance. */
const CASE_NAME =
  /\b(?:test|it|describe|Run)[( ]\s*(["'`])(.{4,200}?)\1|\b(?:def|fn|func|fun|function|void|Task) (\w{4,})/g;

/**
 * Those of `verifiers` that look for a case which the edited `tests` have gained, as
 * `node --test a.test.js | grep "adds zero"` does. No original can meet such a verifier.
 */
export async function findsNewCase(
  verifiers: Verifier[],
  tests: string[],
  sides: Sides,
): Promise<Verifier[]> {
  const searching = verifiers.filter((verifier) => soughtBy(verifier).length > 0);
  if (searching.length === 0) return [];
  const [had, has] = [await caseNames(tests, sides.before), await caseNames(tests, sides.after)];
  const fresh = has.filter((name) => !had.includes(name));
  // The pattern may be part of the name, or hold it, as `ok .* adds zero` does.
  const isNew = (sought: string): boolean =>
    fresh.some((name) => name.includes(sought) || sought.includes(name)) &&
    !had.some((name) => name.includes(sought));
  return searching.filter((verifier) => soughtBy(verifier).some(isNew));
}

/** What a verifier looks for in the output of a command, if nothing but that search can make it red. */
function soughtBy(verifier: Verifier): string[] {
  if (!('run' in verifier)) return [];
  const [command, search, ...more] = commandsIn(verifier.run).filter(({ words }) => words[0] !== 'cd');
  const [program = '', ...args] = search?.words ?? [];
  if (!command?.observed || !SEARCH.test(program) || more.length > 0) return [];
  return args.filter((arg) => !arg.startsWith('-'));
}

async function caseNames(tests: string[], files: Sides['before']): Promise<string[]> {
  const texts = await Promise.all(tests.map((path) => textIn(files, path)));
  return texts.flatMap((text) => [...text.matchAll(CASE_NAME)].map((match) => match[2] ?? match[3] ?? ''));
}
