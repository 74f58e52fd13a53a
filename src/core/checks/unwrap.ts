/** What may stand before a program: the shell's keywords, assignments, and wrappers with their options and numbers. */
const BEFORE =
  /^(?:[!{]|if|then|else|elif|do|while|until|\w+=[^]*|-.*|\d[\d.]*[smh]?|(?:SIG)?(?:KILL|TERM|INT)|(?:\/\S*\/)?(?:env|nice|time|timeout|exec|command|call|nohup|stdbuf|xvfb-run|npx|bunx|cross-env|dotenv|c8|nyc))$/;
const ENVIRONMENT =
  /^(?:uv|poetry|pipenv|pdm|hatch|rye|pixi|conda|dotenvx?) run$|^(?:bundle|pnpm|npm|yarn|mise|asdf) exec$/;
/** The wrappers' options whose value could be taken for the program. */
const TAKES_VALUE =
  /^(?:-[efnou]|--(?:with|extra|group|package|python|project|env-file|name|reporter|unset))$/;

/** The program that a command's `words` run in the end, and its arguments. */
export function unwrap(words: string[]): string[] {
  const [first = '', second = ''] = words;
  if (TAKES_VALUE.test(first) || ENVIRONMENT.test(`${first} ${second}`)) return unwrap(words.slice(2));
  return BEFORE.test(first) ? unwrap(words.slice(1)) : words;
}
