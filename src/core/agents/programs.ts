import { splitCommands } from '../text/shell';

/** Words that may stand before a program. */
const PREFIX = /^(\w+=.*|[!{}]|if|then|else|elif|fi|while|until|do|done|time|env|exec)$/s;
/** Anything else could be read as a wildcard, or as the end of a rule, in some CLI's list of programs. */
const SAFE = /^[\p{L}\p{N}_./\\:@+~][\p{L}\p{N}_./\\:@+~ -]*$/u;

/** The programs that shell commands start: `cd web && CI=1 npm test | tee log` gives cd, npm and tee. */
export function programsOf(commands: string[]): string[] {
  const programs = commands
    .flatMap(splitCommands)
    .flatMap(({ words }) => words.find((word) => !PREFIX.test(word)) ?? []);
  return [...new Set(programs)].filter((program) => SAFE.test(program));
}
