import { t } from '@vscode/l10n';
import type { Verifier } from '../config/config';
import { splitCommands } from '../text/shell';

const WRAPPER = String.raw`(?:\S*/)?(?:env|nice|time|timeout|exec|command|call|nohup|stdbuf|xvfb-run|npx|bunx|cross-env|dotenv|\w+ (?:run|exec))`;
const VALUE = String.raw`(?:"[^"]*"|'[^']*'|[^\s"'])`;
/** What may stand before the program: assignments, and wrappers with their options and numbers. */
const BEFORE = String.raw`[\s({]*(?:(?:\w+=${VALUE}*|${WRAPPER}|-\S*(?:\s+(?!-|\d|\w+=)${VALUE}+)??|\d[\d.]*[smh]?)\s+){0,20}?`;

/** Matches a command up to its verb. */
const calling = (program: string, verb: string): RegExp =>
  new RegExp(
    String.raw`^${BEFORE}(?:"[^"]*[\\/]${program}(?:\.exe)?"|(?:\S*[\\/])?${program}(?:\.exe)?)\s+${verb}(?=[\s)]|$)`,
    'i',
  );

const AMENDMENTS = [
  {
    command: calling('dotnet', 'build'),
    unless: /\s(?:--no-incremental|(?:--?|\/)t(?:arget)?[: ])/i,
    flag: '--no-incremental',
    notice: () =>
      t`Added --no-incremental to dotnet build, because an incremental build does not repeat its warnings.`,
  },
  {
    command: calling('go', 'test'),
    unless: /\s--?(?:v|test\.v|json|C)\b/,
    flag: '-v',
    notice: () => t`Added -v to go test, because only then does it name the tests that pass.`,
  },
  {
    command: calling('biome', '(?:check|lint|ci)'),
    unless: /\s--max-diagnostics\b/,
    flag: '--max-diagnostics=10000',
    notice: () => t`Added --max-diagnostics to Biome, because it prints only its first 20 problems.`,
  },
];

const INNER_SHELL = new RegExp(String.raw`^(${BEFORE}(?:\S*/)?(?:ba|da|z)?sh -\w*c (["']))(.*?)\2`);

/** Amends a command that could pass, or hide a lost test, for no good reason, and says what it did. */
export function harden(verifier: Verifier): { verifier: Verifier; notice?: string } {
  if (!('run' in verifier)) return { verifier };
  const notices = new Set<string>();
  const amendCommand = (text: string): string => {
    for (const { command, unless, flag, notice } of AMENDMENTS) {
      const start = command.exec(text)?.[0];
      if (start === undefined || unless.test(text.slice(start.length))) continue;
      notices.add(notice());
      return `${start} ${flag}${text.slice(start.length)}`;
    }
    return text.replace(
      INNER_SHELL,
      (_, start: string, quote: string, inner: string) => start + amend(inner) + quote,
    );
  };
  const amend = (line: string): string =>
    splitCommands(line).reduceRight(
      (text, { start, end }) => text.slice(0, start) + amendCommand(text.slice(start, end)) + text.slice(end),
      line,
    );
  const run = amend(verifier.run);
  return notices.size > 0 ? { verifier: { ...verifier, run }, notice: [...notices].join(' ') } : { verifier };
}
