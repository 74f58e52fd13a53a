import { endOfItem } from '../originals/braces';
import type { Language } from './languages';

/** One token that can be changed. The lower its rank, the more it says if no test notices. */
export interface Swap {
  start: number;
  from: string;
  to: string;
  rank: number;
}

const both = (...pairs: [string, string][]): Map<string, string> =>
  new Map(
    pairs.flatMap(([a, b]): [string, string][] => [
      [a, b],
      [b, a],
    ]),
  );

const OPPOSITES = new Map([
  ...both(
    ['===', '!=='],
    ['==', '!='],
    ['<', '>='],
    ['>', '<='],
    ['&&', '||'],
    ['and', 'or'],
    ['is', 'is not'],
  ),
  ...both(['+', '-'], ['*', '/'], ['+=', '-='], ['*=', '/='], ['true', 'false'], ['True', 'False']),
  ...both(
    ['min', 'max'],
    ['Min', 'Max'],
    ['floor', 'ceil'],
    ['some', 'every'],
    ['any', 'all'],
    ['Any', 'All'],
  ),
  ...both(['toUpperCase', 'toLowerCase'], ['upper', 'lower'], ['ToUpper', 'ToLower']),
  ...both(['startsWith', 'endsWith'], ['startswith', 'endswith'], ['StartsWith', 'EndsWith']),
  ['%', '*'],
  ['//', '*'],
  ['!', ''],
  ['not ', ''],
]);

const r = String.raw;
const KEYWORD = r`\b(?:return|yield|function|case|move|in|else|await|typeof|throw|match|if)`;
const AFTER_VALUE = r`(?<=[\w)\]"'](?<!${KEYWORD})`;
const NUMBER = /(?<![\w.$])\d+(?=(?:\.\d+)?(?:[fdmlFDML]|[iuf]\d+)?(?![\w$]|\.\w))/g;

/** In order of rank. A sign that has other uses, as in a generic type or a pointer, counts only between spaces. */
const CODE: RegExp[] = [
  new RegExp(
    r`${AFTER_VALUE} ?)(?<!")(?<!" )(?<!\d[eE])[-+](?![-+=>]| ?[$@f]?")|${AFTER_VALUE} )(?:[*%]|\/\/?)(?= )|[-+*/]=(?<!\*\*=|\/\/=)(?! ?[$@f]?")`,
    'g',
  ),
  new RegExp(r`(?<![<>=!])(?:[=!]==?|[<>]=)(?![=>])|${AFTER_VALUE} )[<>](?= \S)`, 'g'),
  new RegExp(
    r`\b(?:[Tt]rue|[Ff]alse)\b|(?=[&|])${AFTER_VALUE}\s+)(?:&&|\|\|)(?!=)|(?<![\w)\]!#])!(?=[\w(])`,
    'g',
  ),
  /(?<!\b(?:def|function|func|fn) )\b(?!and\b)[A-Za-z]{3,}(?=\()/g,
];
const RETURN =
  /\breturn(?= [\w$([{"])(?!.*(?:[^=!<>]=[^=>]|\byield\b|\*\*))(?! (?:async )?(?:\(.*\)|\w+) =>| \(\s*$)/gm;
/** In a string: an escape or a placeholder, or else a word of its text. */
const TEXT =
  /\\(?:[uxUN]\{[^}]*\}|[uxU][\da-fA-F]+|\d+|[^])|\$?\{[^]*\}|%[-+#\d.]*(?:\(\w+\))?\w|([\p{L}\p{N}]+)/gu;

const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ');

/** Every token of a file that can be changed so that the file still parses. */
export function swapsIn(text: string, language: Language): Swap[] {
  const { code, strings } = runningCode(text, language);
  const swaps: Swap[] = [];
  const add = (pattern: RegExp, rank: number, replace: (from: string) => string | undefined): void => {
    for (const { 0: from, index: start } of code.matchAll(pattern)) {
      const to = replace(from);
      if (to !== undefined) swaps.push({ start, from, to, rank });
    }
  };
  const opposite = (from: string): string | undefined => OPPOSITES.get(from);
  for (const [rank, pattern] of CODE.entries()) add(pattern, rank, opposite);
  if (language.wordOperators) add(language.wordOperators, 2, opposite);
  add(NUMBER, 3, (from) => (/^0\d/.test(from) ? undefined : String(BigInt(from) + 1n)));
  for (const { 0: literal, index } of strings.filter((string) => code[string.index] === '"')) {
    const word = [...literal.matchAll(TEXT)].find((match) => match[1]);
    if (word)
      swaps.push({ start: index + word.index, from: word[0], to: word[0] === 'xx' ? 'yy' : 'xx', rank: 4 });
  }
  add(RETURN, 5, () => language.noReturn);
  return swaps;
}

/** `text` at the same length, with spaces for all that does not run, and with each literal as a row of quotes. */
function runningCode(text: string, language: Language): { code: string; strings: RegExpExecArray[] } {
  const { comment, opaque = '(?!)', string, inert, inertBlocks = '(?!)' } = language;
  const literals = [
    ...text.matchAll(new RegExp(`(?<comment>${comment})|${opaque}|(?<string>${string})`, 'gmu')),
  ];
  let [code, end] = ['', 0];
  for (const { 0: literal, index, groups } of literals) {
    code += text.slice(end, index) + (groups?.comment ? blank(literal) : '"'.repeat(literal.length));
    end = index + literal.length;
  }
  code += text.slice(end);
  for (const { index } of code.matchAll(new RegExp(inertBlocks, 'gmu'))) {
    const stop = endOfItem(code, index, ';');
    code = code.slice(0, index) + blank(code.slice(index, stop)) + code.slice(stop);
  }
  for (const pattern of inert) code = code.replace(new RegExp(pattern, 'gmu'), blank);
  return { code, strings: literals.filter(({ groups }) => groups?.string) };
}
