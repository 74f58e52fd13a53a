import { unwrap } from '../../../checks/unwrap';
import { type ShellCommand, splitCommands } from '../../../text/shell';

/** One simple command of a shell script. */
export interface Command {
  /** The program and its arguments, without the wrappers and assignments before them. */
  words: string[];
  /** Something else reads what it prints, so it may be what is checked rather than the check. */
  observed: boolean;
}

const SUBSTITUTION = /\$\(([^()]*)\)|`([^`]*)`/g;
/** The ways in which sh, cmd and PowerShell scripts name their own folder. */
const OWN_FOLDER = /\$\(dirname [^()]*\)|%~dp0[\\/]?|\$\{?\w+(%\/\*)?\}?(?="?[\\/])/g;
/** Commands that pass output on without judging it. */
const PASSIVE = /^(tee|tail|head|cat)$/;

const isObserved = ({ redirects, next }: ShellCommand, following?: ShellCommand): boolean =>
  redirects.some(
    ({ operator, target }) => /^1?>/.test(operator) && !/^(\/dev\/null|nul)$|\.log$/i.test(target),
  ) ||
  (next === '|' && !PASSIVE.test(following?.words[0] ?? ''));

/** The commands in shell text, those of its substitutions too. */
export function commandsIn(script: string): Command[] {
  const substituted: Command[] = [];
  const text = script
    .replace(/\\\r?\n/g, ' ')
    .replace(OWN_FOLDER, (match) => (match.startsWith('%') ? './' : '.'))
    .replace(SUBSTITUTION, (_, modern?: string, old?: string) => {
      substituted.push(...commandsIn(modern ?? old ?? '').map(({ words }) => ({ words, observed: true })));
      return '$_';
    });
  const commands = splitCommands(text).map((command, at, all) => ({
    words: unwrap(command.words),
    observed: isObserved(command, all[at + 1]),
  }));
  return [...commands, ...substituted].filter(({ words }) => words.length > 0);
}
