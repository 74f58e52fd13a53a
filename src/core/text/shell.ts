import type { Span } from './source';

/** One simple command of a script. Its span runs from its first word to its last. */
export interface ShellCommand extends Span {
  /** Without their quotes. */
  words: string[];
  redirects: { operator: string; target: string }[];
  /** The operator after it, such as `&&` or `|`. Empty at the end of the script. */
  next: string;
}

const TOKEN = new RegExp(
  [
    /(?<=^|\s)#.*|\d*[<>]&[\d-]+/, // a comment, or `2>&1`: neither says what is run
    /(?<redirect>[\d&]?>>?|<)/,
    /(?<operator>&&|\|\||[|;&\n()])/,
    /(?<word>(?:"(?:\\.|[^"\\])*"|'[^']*'|[^\s|;&()<>"'])+)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

const unquote = (word: string): string =>
  word.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'/g, (_, double?: string, single?: string) =>
    double === undefined ? (single ?? '') : double.replaceAll('\\"', '"'),
  );

/**
 * Splits shell text into its commands, loosely enough to serve for sh, cmd and PowerShell alike. A POSIX parser
 * would take the backslashes out of a Windows path.
 */
export function splitCommands(script: string): ShellCommand[] {
  const commands: ShellCommand[] = [];
  let current: ShellCommand | undefined;
  let redirecting: string | undefined;
  for (const { 0: token, index, groups = {} } of script.matchAll(TOKEN)) {
    const { redirect, operator, word } = groups as Partial<typeof groups>;
    if (operator !== undefined) {
      if (current) current.next = operator;
      current = undefined;
    } else if (word !== undefined) {
      if (!current)
        commands.push((current = { start: index, end: index, words: [], redirects: [], next: '' }));
      current.end = index + token.length;
      if (redirecting === undefined) current.words.push(unquote(word));
      else current.redirects.push({ operator: redirecting, target: unquote(word) });
    }
    redirecting = redirect;
  }
  return commands;
}
