import { endOfItem } from '../braces';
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
/** A `+` that joins texts, for which `-` would only be an error. Python's bytes take no text. */
const JOIN = /(?=\+)(?<=" ?)(?<!\bb"+ ?)\+(?![+=])|(?<!\+)\+=?(?= ?[$@f]?")/g;
const RETURN =
  /\breturn(?= [\w$([{"])(?!.*(?:[^=!<>]=[^=>]|\byield\b|\*\*))(?! (?:async )?(?:\(.*\)|\w+) =>| \(\s*$)/gm;
/** In a string: an escape or a placeholder, or else a word of its text. */
const TEXT =
  /\\(?:[uxUN]\{[^}]*\}|[uxU][\da-fA-F]+|\d+|[^])|\$?\{[^]*\}|%[-+#\d.]*(?:\(\w+\))?\w|([\p{L}\p{N}]+)/gu;

const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ');

/** Every token of a file that can be changed so that the file still parses. */
export function swapsIn(text: string, language: Language): Swap[] {
  const { code, texts } = runningCode(text, language);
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
  swaps.push(...texts.filter(({ quote }) => code[quote] === '"').map(({ swap }) => swap));
  add(JOIN, 4, (from) => `${from} "xx" +`);
  add(RETURN, 5, () => language.noReturn);
  return swaps;
}

interface Code {
  /** At the length of the text, with each literal as a row of quotes around the code in it. */
  code: string;
  /** A change of each string's text, and where that string begins. */
  texts: { quote: number; swap: Swap }[];
}

/** With spaces for all that does not run. */
function runningCode(text: string, language: Language): Code {
  const { inert, inertBlocks = '(?!)' } = language;
  const texts: Code['texts'] = [];
  let code = withoutLiterals(text, language, 0, texts);
  for (const { index } of code.matchAll(new RegExp(inertBlocks, 'gmu'))) {
    const stop = endOfItem(code, index, ';');
    code = code.slice(0, index) + blank(code.slice(index, stop)) + code.slice(stop);
  }
  for (const pattern of inert) code = code.replace(new RegExp(pattern, 'gmu'), blank);
  return { code, texts };
}

/** `text` stands at `origin` in its file. Its strings are added to `texts`. */
function withoutLiterals(text: string, language: Language, origin: number, texts: Code['texts']): string {
  const { comment, opaque = '(?!)', string, template } = language;
  const literals = new RegExp(`(?<comment>${comment})|${opaque}|(?<string>${string})`, 'gmu');
  let code = '';
  for (const { 0: literal, index, groups } of text.matchAll(literals)) {
    const quote = origin + index;
    const opening = text.slice(Math.max(0, index - 3), index + 1);
    const holes =
      groups?.string && template?.opening.test(opening)
        ? [...literal.matchAll(new RegExp(template.code, 'gu'))].filter((hole) => hole[1])
        : [];
    const swap = groups?.string ? textSwap(literal, holes[0]) : undefined;
    if (swap) texts.push({ quote, swap: { ...swap, start: quote + swap.start } });

    let hidden = '';
    for (const { 0: hole, 1: inner = '', index: at } of holes) {
      const start = at + hole.length - inner.length;
      hidden = `${hidden.padEnd(start - 1, '"')} ${withoutLiterals(inner, language, quote + start, texts)} `;
    }
    code +=
      text.slice(code.length, index) +
      (groups?.comment ? blank(literal) : hidden.padEnd(literal.length, '"').slice(0, literal.length));
  }
  return code + text.slice(code.length);
}

/** Another word for a string's first. A template that has none gains one. */
function textSwap(literal: string, hole: RegExpExecArray | undefined): Swap | undefined {
  const word = [...literal.matchAll(TEXT)].find((match) => match[1]);
  if (word) return { start: word.index, from: word[0], to: word[0] === 'xx' ? 'yy' : 'xx', rank: 4 };
  const opening = hole?.[0].slice(0, hole[0].indexOf('{') + 1);
  return hole && opening ? { start: hole.index, from: opening, to: `xx${opening}`, rank: 4 } : undefined;
}
