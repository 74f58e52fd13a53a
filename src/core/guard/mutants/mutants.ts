import { isSettingsFile } from '../originals/settings/files';
import { isTestFile } from '../originals/tests';
import { LANGUAGES } from './languages';
import { swapsIn } from './tokens';

/** A file as the work left it. */
interface ChangedSource {
  path: string;
  text: string;
  /** The lines that the work wrote, from 1. */
  lines: number[];
}

/** One token of a changed line, replaced. */
export interface Mutant {
  path: string;
  line: number;
  /** That line, before the change. */
  text: string;
  /** Where `from` begins in the file. */
  start: number;
  from: string;
  to: string;
  /** The function around it. */
  within?: string;
}

/** A test seldom looks at a message, and a changed loop may never end. */
const SAYS_LITTLE = /^\s*(?:for|while|loop|throw|raise)\b|\b(?:console|log|logg(?:er|ing))\.|\bdebug\(/i;
const LATER = 6;
/** Longer files and lines are generated or minified, and would take the patterns too long. */
const [MAX_CHARACTERS, MAX_LINE] = [500_000, 2000];

/** The mutants of the source files among `files`, the most telling first, and each file in turn. */
export function mutantsOf<Source extends ChangedSource>(
  files: Source[],
): { mutant: Mutant; source: Source }[] {
  return files
    .flatMap((source) => mutantsIn(source).map((scored, turn) => ({ ...scored, source, turn })))
    .sort((a, b) => a.turn - b.turn || a.score - b.score);
}

export function mutate(text: string, { start, from, to }: Mutant): string {
  return text.slice(0, start) + to + text.slice(start + from.length);
}

/** The lines of `after` that `before` lacks. One that was only moved or indented is not the work's own. */
export function newLines(before: string, after: string): number[] {
  const old = new Set(before.split('\n').map((line) => line.trim()));
  return after.split('\n').flatMap((line, index) => (old.has(line.trim()) ? [] : [index + 1]));
}

function mutantsIn({ path, text, lines }: ChangedSource): { mutant: Mutant; score: number }[] {
  const language = LANGUAGES.find(({ files }) => files.test(path));
  const rows = text.split('\n');
  const isGenerated = text.length > MAX_CHARACTERS || rows.some((row) => row.length > MAX_LINE);
  if (!language || isGenerated || isTestFile(path) || isSettingsFile(path)) return [];

  const swaps = swapsIn(text, language).sort((a, b) => b.start - a.start);
  const wanted = new Set(lines);
  let end = 0;
  const scored = rows.flatMap((row, index) => {
    end += row.length + 1;
    const own = swaps.splice(swaps.findLastIndex(({ start }) => start >= end) + 1);
    if (own.length === 0 || !wanted.has(index + 1)) return [];
    const within = functionAround(rows, index, language.declaration);
    // Each further mutant of a line waits, so that a few of them reach several lines.
    return own
      .sort((a, b) => a.rank - b.rank || a.start - b.start)
      .map(({ rank, ...swap }, nth) => ({
        mutant: { path, line: index + 1, text: row.trimEnd(), ...swap, within },
        score: rank + 2 * nth + (SAYS_LITTLE.test(row) ? LATER : 0),
      }));
  });
  return scored.sort((a, b) => a.score - b.score);
}

/** By indentation: the nearest declaration among the lines that the row stands under. */
function functionAround(rows: string[], index: number, declaration: RegExp): string | undefined {
  let indent = Infinity;
  for (let at = index; at >= 0 && indent > 0; at--) {
    const row = rows[at] ?? '';
    // A bracket alone on its line, or one that ends the parameters, belongs to the line that declares.
    const own = row.search(/\S/);
    if (own < 0 || own >= indent || /^\s*(?:[{)#]|\/[/*])/.test(row)) continue;
    const name = declaration.exec(row)?.slice(1).find(Boolean);
    // `module.exports = …` names nothing.
    if (name && name !== 'exports') return name;
    indent = own;
  }
  return undefined;
}
