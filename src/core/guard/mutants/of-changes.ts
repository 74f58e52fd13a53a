import type { Change, Sides } from '../../git/change';
import { endOfLine, lineBefore } from '../../text/source';
import { savedLike, sourceText, textIn } from '../source-text';
import { LANGUAGES } from './languages';
import { type ChangedSource, type Mutant, mutantsOf, mutate, newLines } from './mutants';

/** A mutant, with the line that it changes and the whole file as it makes it. */
interface Prepared<Changed> {
  mutant: Mutant;
  change: Changed;
  text: string;
  readonly content: Buffer;
}

/** The mutants of the lines that `changes` wrote, the most telling first. */
export async function findMutants<Changed extends Change>(
  changes: Changed[],
  { before, after }: Sides,
): Promise<Prepared<Changed>[]> {
  const sources = new Map<string, ChangedSource & { change: Changed; bytes: Buffer }>();
  for (const change of changes) {
    const { kind, path } = change;
    if (kind === 'deleted' || !LANGUAGES.some(({ files }) => files.test(path))) continue;
    const bytes = (await after.read(path)) ?? Buffer.alloc(0);
    const text = sourceText(bytes);
    const lines = newLines(await textIn(before, path), text);
    sources.set(path, { path, text, lines, change, bytes });
  }
  return mutantsOf([...sources.values()]).flatMap((mutant) => {
    const source = sources.get(mutant.path);
    if (!source) return [];
    const { change, text, bytes } = source;
    return {
      mutant,
      change,
      text: lineBefore(text, mutant.start) + text.slice(mutant.start, endOfLine(text, mutant.start)),
      get content() {
        return savedLike(bytes, mutate(text, mutant));
      },
    };
  });
}

/** All the text of these files, before the work and after it. */
export async function textsOf(changes: Change[], sides: Sides): Promise<{ before: string; after: string }> {
  const texts = { before: '', after: '' };
  for (const { path } of changes)
    for (const side of ['before', 'after'] as const) texts[side] += `${await textIn(sides[side], path)}\n`;
  return texts;
}
