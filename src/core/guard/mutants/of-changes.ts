import type { Change, Sides } from '../../git/change';
import { savedLike, sourceText, textIn } from '../source-text';
import { LANGUAGES } from './languages';
import { type Mutant, mutantsOf, mutate, newLines } from './mutants';

/** The `limit` most telling mutants of the lines that `changes` wrote, each with the whole file as it makes it. */
export async function findMutants<Changed extends Change>(
  changes: Changed[],
  { before, after }: Sides,
  limit: number,
): Promise<{ mutant: Mutant; change: Changed; content: Buffer }[]> {
  const sources = [];
  for (const change of changes) {
    const { path } = change;
    const bytes = LANGUAGES.some(({ files }) => files.test(path)) && (await after.read(path));
    if (!bytes) continue;
    const text = sourceText(bytes);
    sources.push({ path, text, lines: newLines(await textIn(before, path), text), change, bytes });
  }
  return mutantsOf(sources)
    .slice(0, limit)
    .map(({ mutant, source: { change, text, bytes } }) => ({
      mutant,
      change,
      content: savedLike(bytes, mutate(text, mutant)),
    }));
}

/** All the text of these files, before the work and after it. */
export async function textsOf(changes: Change[], sides: Sides): Promise<{ before: string; after: string }> {
  const texts = { before: '', after: '' };
  for (const { path } of changes)
    for (const side of ['before', 'after'] as const) texts[side] += `${await textIn(sides[side], path)}\n`;
  return texts;
}
