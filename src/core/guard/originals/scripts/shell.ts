/** One simple command of a shell script. */
export interface Command {
  /** The program and its arguments, without the wrappers and assignments before them. */
  words: string[];
  /** Something else reads what it prints, so it may be what is checked rather than the check. */
  observed: boolean;
}

const TOKEN = /(?<=^|\s)#.*|\d?>&\d|&&|\|\||\d?>>?|[|;&\n()<]|(?:"(?:\\.|[^"\\])*"|'[^']*'|[^\s|;&()<>"'])+/g;
const SUBSTITUTION = /\$\(([^()]*)\)|`([^`]*)`/g;
/** The ways in which sh, cmd and PowerShell scripts name their own folder. */
const OWN_FOLDER = /\$\(dirname [^()]*\)|%~dp0[\\/]?|\$\{?\w+(%\/\*)?\}?(?="?[\\/])/g;
const WRAPPER =
  /^(\w+=.*|-.*|\d+[smh]?|[!{]|if|then|else|elif|do|while|until|exec|time|timeout|env|cross-env|dotenv|command|call|npx|bunx|c8|nyc|xvfb-run)$/;
const ENVIRONMENT = /^(uv|poetry|pipenv|pdm|hatch) run$|^(bundle|pnpm|npm|yarn) exec$/;
/** Commands that pass output on without judging it. */
const PASSIVE = /^(tee|tail|head|cat)$/;

function unwrap(words: string[]): string[] {
  if (ENVIRONMENT.test(words.slice(0, 2).join(' '))) return unwrap(words.slice(2));
  return WRAPPER.test(words[0] ?? '') ? unwrap(words.slice(1)) : words;
}

const unquote = (word: string): string =>
  word.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'/g, (_, double?: string, single?: string) =>
    double === undefined ? (single ?? '') : double.replaceAll('\\"', '"'),
  );

/** The commands in shell text, read loosely enough to serve for sh, cmd and PowerShell alike. */
export function commandsIn(script: string): Command[] {
  const commands: Command[] = [];
  const substituted: Command[] = [];
  const text = script
    .replace(/\\\r?\n/g, ' ')
    .replace(OWN_FOLDER, (match) => (match.startsWith('%') ? './' : '.'))
    .replace(SUBSTITUTION, (_, modern?: string, old?: string) => {
      substituted.push(...commandsIn(modern ?? old ?? '').map(({ words }) => ({ words, observed: true })));
      return '$_';
    });
  const tokens = text.match(TOKEN) ?? [];
  let current: Command = { words: [], observed: false };
  for (const [at, token] of [...tokens, '\n'].entries()) {
    const next = tokens[at + 1] ?? '';
    if (/^1?>>?$/.test(token)) current.observed ||= !/^(\/dev\/null|nul)$|\.log$/i.test(next);
    else if (token === '|') current.observed ||= !PASSIVE.test(next);
    if (/^(&&|\|\||[|;&\n()])$/.test(token)) {
      commands.push({ ...current, words: unwrap(current.words) });
      current = { words: [], observed: false };
    } else if (!/^(#|\d?[<>])/.test(token) && !/^\d?(>>?|<)$/.test(tokens[at - 1] ?? '')) {
      current.words.push(unquote(token));
    }
  }
  return [...commands, ...substituted].filter(({ words }) => words.length > 0);
}
