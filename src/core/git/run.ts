import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { RalphError, systemCode } from '../error';
import { Countdown } from '../process/clock';
import { isConfining } from '../process/confinement';
import { childEnvironment, withTags } from '../process/environment';
import { plain } from '../text/plain';
import { gitProgram } from './program';

interface GitOptions {
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
}

interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

/** Marks this process's plumbing, which outlives a crash, so that the next run can end it first. */
export const PLUMBING_TAG = randomUUID();

export const TIME_LIMIT_MS = 10 * 60_000;
const LOCK_RETRIES = 25;

/**
 * Runs git's plumbing, which needs stdin, bytes and a private index. simple-git offers none of them without
 * a fixed delay for each quiet command, and an iteration runs a dozen.
 */
export async function tryGit(cwd: string, args: string[], options: GitOptions = {}): Promise<GitResult> {
  for (let retries = LOCK_RETRIES; ; retries--) {
    const result = await spawnGit(cwd, args, options);
    // An editor that refreshes its own view of the repository holds a lock for a moment.
    if (result.ok || retries === 0 || !result.stderr.includes(".lock': File exists")) return result;
    await setTimeout(100);
  }
}

export async function gitBytes(cwd: string, args: string[], options?: GitOptions): Promise<Buffer> {
  const result = await tryGit(cwd, args, options);
  if (!result.ok) throw gitFailure(args[0] ?? '', result.stderr);
  return result.stdout;
}

/** The output without its last newline. */
export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(cwd, args, options)).toString().replace(/\n$/, '');
}

/** The output of a command with `-z`. Each item is a string of its own: a slice would keep all of it in memory. */
export async function gitList(cwd: string, args: string[], options?: GitOptions): Promise<string[]> {
  const bytes = await gitBytes(cwd, args, options);
  const items: string[] = [];
  for (let start = 0, end; (end = bytes.indexOf(0, start)) !== -1; start = end + 1) {
    items.push(bytes.toString('utf8', start, end));
  }
  return items;
}

/** The output of a question that git may answer with a failure. */
export async function gitAnswerBytes(cwd: string, args: string[]): Promise<Buffer | undefined> {
  const { ok, stdout } = await tryGit(cwd, args);
  return ok ? stdout : undefined;
}

export const gitAnswer = async (cwd: string, args: string[]): Promise<string | undefined> =>
  (await gitAnswerBytes(cwd, args))?.toString().trim();

/** Input for a command with `-z`. */
export const zList = (items: string[]): string => items.map((item) => `${item}\0`).join('');

export function gitFailure(command: string, stderr: string): RalphError {
  // Git gives no reason when the few bytes of a ref do not fit.
  if (/No space left|quota exceeded|out of diskspace|couldn't write '.*\.lock'/i.test(stderr)) {
    return new RalphError('disk', t`The disk is full.`, t`Free some space, then start the loop again.`);
  }
  return new RalphError(
    'git',
    t`git ${command} failed: ${plain(stderr).trim().slice(-2000)}`,
    t`Put that right, then start the loop again.`,
  );
}

export function startFailure(error: Error): Error {
  if (systemCode(error) !== 'ENOENT') return error;
  return new RalphError('git', t`git was not found.`, t`Install git and put it on your PATH.`);
}

/** Git's plumbing runs outside the sandbox, so with one it runs no hook: a hook may call what the agent wrote. */
export const withoutHooks = (command = ''): string[] =>
  isConfining() && !['config', 'rev-parse'].includes(command) ? ['core.hooksPath=/dev/null'] : [];

export function startGit(
  cwd: string,
  args: string[],
  env?: NodeJS.ProcessEnv,
): ChildProcessWithoutNullStreams {
  const settings = withoutHooks(args[0]).flatMap((setting) => ['-c', setting]);
  const child = spawn(gitProgram(), [...settings, ...args], {
    cwd,
    env: withTags(childEnvironment({ LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0', ...env }), [PLUMBING_TAG]),
    // Out of the terminal's process group, so that Ctrl-C does not cut a step in half.
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  // Git's exit code says why it stopped reading.
  child.stdin.on('error', () => undefined);
  return child;
}

/** What outlives git would hold its pipes open: a hook, or on Windows the real git.exe behind the one on the PATH. */
export const limitTime = (child: ChildProcessWithoutNullStreams): Countdown =>
  new Countdown(TIME_LIMIT_MS, () => {
    child.kill();
    for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
  });

function spawnGit(cwd: string, args: string[], { input, env }: GitOptions): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    const child = startGit(cwd, args, env);
    const limit = limitTime(child);
    for (const end of ['error', 'close']) child.once(end, () => limit.cancel());
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    child.stdin.end(input);
    child.on('error', (error) => reject(startFailure(error)));
    child.on('close', (code) => {
      resolve({ ok: code === 0, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() });
    });
  });
}
