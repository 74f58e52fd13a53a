const TOKEN = /\d*[<>]&[\d-]+|&>|&&|\|\||[;&|()\n]|(?:"[^"]*"|'[^']*'|[^\s;&|()])+/g;
const SEPARATOR = /^[;&|()\n]+$/;
/** Words that may stand before a program. */
const PREFIX = /^(\w+=.*|[!{}]|if|then|else|elif|fi|while|until|do|done|time|env|exec)$/s;
/** Anything else could be read as a wildcard, or as the end of a rule, in some CLI's list of programs. */
const SAFE = /^[\p{L}\p{N}_./\\:@+~][\p{L}\p{N}_./\\:@+~ -]*$/u;

/** The programs that shell commands start: `cd web && CI=1 npm test | tee log` gives cd, npm and tee. */
export function programsOf(commands: string[]): string[] {
  const programs = new Set<string>();
  for (const command of commands) {
    let expected = true;
    for (const token of command.match(TOKEN) ?? []) {
      if (SEPARATOR.test(token)) expected = true;
      else if (expected && !PREFIX.test(token)) {
        programs.add(token.replace(/["']/g, ''));
        expected = false;
      }
    }
  }
  return [...programs].filter((program) => SAFE.test(program));
}
