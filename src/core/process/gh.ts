import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { oneLine } from '../text/plain';
import { findProgram } from './find';
import { runProcess } from './run';

const TIME_LIMIT_MS = 10 * 60_000;
const NOT_LOGGED_IN = 4;

/** Runs GitHub's CLI, which asks nothing, and gives the lines of its output. */
export async function gh(
  cwd: string,
  args: string[],
  options: { input?: string; signal?: AbortSignal } = {},
): Promise<string[]> {
  const program = findProgram('gh');
  if (!program) {
    throw new RalphError(
      'usage',
      t`GitHub's CLI, gh, is not installed.`,
      t`Install it from cli.github.com, and run "gh auth login".`,
    );
  }
  const output = { stdout: [] as string[], stderr: [] as string[] };
  const { end, exitCode } = await runProcess({
    ...options,
    command: [program, ...args],
    cwd,
    env: {
      GH_PROMPT_DISABLED: '1',
      GH_NO_UPDATE_NOTIFIER: '1',
      GH_FORCE_TTY: undefined,
      CLICOLOR_FORCE: undefined,
    },
    timeoutMs: TIME_LIMIT_MS,
    onLine: (line, stream) => output[stream].push(line),
  });
  options.signal?.throwIfAborted();
  if (end === 'exited' && exitCode === 0) return output.stdout;
  if (exitCode === NOT_LOGGED_IN)
    throw new RalphError('login', t`gh is not logged in.`, t`Run "gh auth login", then try again.`);
  throw new RalphError(
    'git',
    t`gh failed: ${oneLine(output.stderr.join(' '), 600) || end}`,
    t`Check with "gh repo view" that this repository is on GitHub and that you may read it.`,
  );
}
