import type { Change, Sides } from '../../git/change';
import { savedLike, sourceText } from '../source-text';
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
  for (const change of changes.filter(
    ({ kind, path }) => kind !== 'deleted' && LANGUAGES.some(({ files }) => files.test(path)),
  )) {
    const { path } = change;
    const bytes = (await after.read(path)) ?? Buffer.alloc(0);
    const text = sourceText(bytes);
    sources.set(path, {
      path,
      text,
      lines: newLines(sourceText(await before.read(path)), text),
      change,
      bytes,
    });
  }
  return mutantsOf([...sources.values()]).flatMap((mutant) => {
    const source = sources.get(mutant.path);
    if (!source) return [];
    const { change, text, bytes } = source;
    const line = text
      .slice(text.lastIndexOf('\n', mutant.start) + 1, mutant.start + 200)
      .split('\n', 1)
      .join('');
    return {
      mutant,
      change,
      text: line,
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
    for (const side of ['before', 'after'] as const)
      texts[side] += `${sourceText(await sides[side].read(path))}\n`;
  return texts;
}
