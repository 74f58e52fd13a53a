import { t } from '@vscode/l10n';
import type { Verifier } from '../config/config';
import { splitCommands } from '../text/shell';
import { unwrap } from './unwrap';

const AMENDMENTS = [
  {
    command: /\bdotnet(?:\.exe)?"? +build(?!\S)/i,
    unless: /\s(?:--no-incremental|(?:--?|\/)t(?:arget)?[: ])/i,
    flag: '--no-incremental',
    notice: () =>
      t`Added --no-incremental to dotnet build, because an incremental build does not repeat its warnings.`,
  },
  {
    command: /\bgo(?:\.exe)?"? +test(?!\S)/i,
    unless: /\s--?(?:v|test\.v|json|C)\b/,
    flag: '-v',
    notice: () => t`Added -v to go test, because only then does it name the tests that pass.`,
  },
  {
    command: /\bbiome(?:\.exe)?"? +(?:check|lint|ci)(?!\S)/i,
    unless: /\s--max-diagnostics\b/,
    flag: '--max-diagnostics=10000',
    notice: () => t`Added --max-diagnostics to Biome, because it prints only its first 20 problems.`,
  },
];

/** Amends a command that could pass, or hide a lost test, for no good reason, and says what it did. */
export function harden(verifier: Verifier): { verifier: Verifier; notice?: string } {
  if (!('run' in verifier)) return { verifier };
  const notices = new Set<string>();
  const amendCommand = (text: string, [path = '', verb = '', inner = '']: string[]): string => {
    const call = `${path.replace(/.*[\\/]/, '')} ${verb}`;
    if (/^(?:ba|da|z)?sh -\w*c$/.test(call)) return text.replace(inner, amend);
    const amendment = AMENDMENTS.find(({ command }) => command.exec(call)?.[0] === call);
    if (!amendment) return text;
    return text.replace(amendment.command, (start: string, at: number) => {
      if (amendment.unless.test(text.slice(at))) return start;
      notices.add(amendment.notice());
      return `${start} ${amendment.flag}`;
    });
  };
  const amend = (line: string): string =>
    splitCommands(line).reduceRight(
      (text, { start, end, words }) =>
        text.slice(0, start) + amendCommand(text.slice(start, end), unwrap(words)) + text.slice(end),
      line,
    );
  const run = amend(verifier.run);
  return notices.size > 0 ? { verifier: { ...verifier, run }, notice: [...notices].join(' ') } : { verifier };
}
