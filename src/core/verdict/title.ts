import path from 'node:path';
import { fileOf, type Problem } from './results/problems';

const WARNINGS = /\bwarn(ing)?s?\b|警告|ワーニング|ウォーニング/i;
const PASSING = /\b(pass(es|ing)?|green)\b|を通|が通|パス[さす]|グリーン/i;
const FILE_NAME =
  /[\w-]\.(cs|fs|vb|razor|cshtml|[cm]?[jt]sx?|vue|svelte|py|go|rs|php|java|kt|rb|swift|c|cc|cpp|h)(?!\w)/i;
/** A shorter test name, such as "add", turns up in titles by chance. */
const TELLING_NAME_LENGTH = 8;

/** The same goes for a shorter diagnostic code, such as "E1". */
const TELLING_CODE_LENGTH = 4;

/** A title is searched once for each problem, so no more of it than this is read. */
const LENGTH_READ = 4000;

const normal = (text: string): string => text.slice(0, LENGTH_READ).normalize('NFKC').replaceAll('\\', '/');

export const speaksOfWarnings = (title: string): boolean => WARNINGS.test(normal(title));

/** Whether a title asks for work on a file. In "Make check.js pass" the file is the check instead. */
export const isAbout = (title: string, file: string): boolean =>
  namesFile(title, file) && !PASSING.test(normal(title));

/** Tells which problems a title names: by test, or by file, by diagnostic code, or by both together. */
export function namedBy(rawTitle: string, problems: Problem[]): (problem: Problem) => boolean {
  const title = normal(rawTitle);
  const lowerCase = title.toLowerCase();
  const files = new Map<string, boolean>();
  const byFile = (problem: Problem): boolean => {
    const file = fileOf(problem);
    if (file === undefined) return false;
    if (!files.has(file)) files.set(file, hasFileName(lowerCase, file));
    return files.get(file) === true;
  };
  const byCode = (problem: Problem): boolean =>
    problem.kind === 'diagnostic' && namesCode(lowerCase, problem.diagnostic.code ?? '');
  const byTest = (problem: Problem): boolean =>
    problem.kind === 'test' && namesTest(title, problem.test.name);

  if (problems.some(byTest)) return byTest;
  // A file that has no problem still narrows the title: "CS8602 in Other.cs" is not about every CS8602.
  const hasFile = FILE_NAME.test(title) || problems.some(byFile);
  const hasCode = problems.some(byCode);
  return (problem) => (hasFile || hasCode) && (!hasFile || byFile(problem)) && (!hasCode || byCode(problem));
}

/** Japanese puts no spaces around a name, so only Latin letters and digits can continue one. */
function occurrences(title: string, name: string): number[] {
  const found: number[] = [];
  for (let at = title.indexOf(name); at !== -1 && name; at = title.indexOf(name, at + 1)) {
    const end = at + name.length;
    if (!/[\w.-]/.test(title.charAt(at - 1)) && !/^[.-]?\w/.test(title.slice(end, end + 2))) found.push(at);
  }
  return found;
}

export const namesFile = (title: string, file: string): boolean =>
  hasFileName(normal(title).toLowerCase(), file);

/** `title` is normal, and in lower case. So it is for `namesCode`. */
function hasFileName(title: string, rawFile: string): boolean {
  const file = normal(rawFile).toLowerCase();
  const name = path.posix.basename(file);
  return occurrences(title, name).some((at) => {
    // The folders that the title gives must be the file's own.
    const folders =
      /([\w.@-]+\/)*$/.exec(title.slice(Math.max(0, at - 300), at))?.[0].replace(/^\.\//, '') ?? '';
    return `/${file}`.endsWith(`/${folders}${name}`) || title.slice(0, at + name.length).endsWith(`/${file}`);
  });
}

const namesCode = (title: string, code: string): boolean =>
  code.length >= TELLING_CODE_LENGTH && occurrences(title, code.toLowerCase()).length > 0;

function namesTest(title: string, rawName: string): boolean {
  const name = normal(rawName);
  const leaf = name.split(/ [>›] |::/).at(-1) ?? name;
  const method =
    /^[\w.]+$/.test(leaf) && !FILE_NAME.test(leaf) ? leaf.slice(leaf.lastIndexOf('.') + 1) : leaf;
  return [name, leaf, method].some((candidate) =>
    occurrences(title, candidate).some(
      (at) => candidate.length >= TELLING_NAME_LENGTH || /["'`「“]/.test(title[at - 1] ?? ''),
    ),
  );
}
