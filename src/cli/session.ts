import { t } from '@vscode/l10n';
import { causeText, plain, RalphError, toFailure, useLanguage } from '../core/api';
import { Cancelled, EXIT_CODES, exitCodeOf } from './exit';

/** What every command is given, apart from its arguments. */
interface Session {
  cwd: string;
  /** The editor's settings, when the editor started this process. */
  settings?: unknown;
}

/** Runs a command in the user's language, and shows whatever it throws in the one way. Gives the exit code. */
export async function session(command: (session: Session) => number | Promise<number>): Promise<number> {
  // A closed terminal or pipe must not end a run. Everything that it would show is in the journal.
  process.stdout.on('error', () => undefined);
  useLanguage(locale());
  let cwd = '';
  try {
    cwd = workingFolder();
    return await command({ cwd, settings: settings() });
  } catch (error) {
    if (error instanceof Cancelled) return EXIT_CODES.cancelled;
    const failure = toFailure(error);
    console.error(plain(`ralph-loop: ${causeText(failure, cwd)}\n${failure.remedy}`));
    return exitCodeOf(failure);
  }
}

/** Reads a variable that is meant for this process, and keeps it from agents and verifiers. */
function take(name: string): string | undefined {
  const value = process.env[name];
  Reflect.deleteProperty(process.env, name);
  return value;
}

function locale(): string {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  const named = [take('RALPH_LANG'), LC_ALL, LC_MESSAGES, LANG].find(Boolean);
  return named ?? new Intl.Collator().resolvedOptions().locale;
}

function settings(): unknown {
  const text = take('RALPH_SETTINGS');
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    throw new RalphError('config', t`RALPH_SETTINGS is not JSON.`, t`Correct the variable, or unset it.`);
  }
}

function workingFolder(): string {
  try {
    return process.cwd();
  } catch {
    throw new RalphError(
      'usage',
      t`The current folder no longer exists.`,
      t`Change to your project's folder.`,
    );
  }
}
