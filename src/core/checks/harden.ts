import { t } from '@vscode/l10n';
import type { Verifier } from '../config/config';

const AMENDMENTS = [
  {
    command: /^(\s*\(?\s*(?:\w+=\S*\s+)*(?:\S*[\\/])?dotnet(?:\.exe)?\s+build)(?=[\s)]|$)/i,
    unless: /\s(?:--no-incremental|(?:--?|\/)t(?:arget)?[: ])/i,
    flag: '--no-incremental',
    notice: () =>
      t`Added --no-incremental to dotnet build, because an incremental build does not repeat its warnings.`,
  },
  {
    command: /^(\s*\(?\s*(?:\w+=\S*\s+)*(?:\S*[\\/])?go(?:\.exe)?\s+test)(?=[\s)]|$)/,
    unless: /\s--?(?:v|test\.v|json|C)\b/,
    flag: '-v',
    notice: () => t`Added -v to go test, because only then does it name the tests that pass.`,
  },
];

/** One command of a shell line: everything up to an operator that is not in quotes. */
const SIMPLE_COMMAND = /(?:"[^"]*"|'[^']*'|[^&|;\n])+/g;

/** Amends a command that could pass, or hide a lost test, for no good reason, and says what it did. */
export function harden(verifier: Verifier): { verifier: Verifier; notice?: string } {
  if (!('run' in verifier)) return { verifier };
  const notices = new Set<string>();
  const run = verifier.run.replace(SIMPLE_COMMAND, (text) => {
    const amendment = AMENDMENTS.find(({ command, unless }) => command.test(text) && !unless.test(text));
    if (!amendment) return text;
    notices.add(amendment.notice());
    return text.replace(amendment.command, `$1 ${amendment.flag}`);
  });
  return notices.size > 0 ? { verifier: { ...verifier, run }, notice: [...notices].join(' ') } : { verifier };
}
