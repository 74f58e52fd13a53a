import { execFile, spawnSync } from 'node:child_process';

type Argv = [string, ...string[]];

const OPTIONS = { encoding: 'utf8', windowsHide: true, timeout: 10_000, maxBuffer: 64 << 20 } as const;
const STAMP_LIFETIME_MS = 10_000;

/** What one of the system's own programs prints, or nothing if it cannot run. */
export function query([program, ...args]: Argv, env?: NodeJS.ProcessEnv): Promise<string> {
  return new Promise<string>((resolve) => {
    execFile(program, args, { ...OPTIONS, env }, (_error, stdout) => resolve(stdout)).stdin?.end();
    // Node throws some reasons at once, such as the EPERM of macOS's sandbox, which refuses `ps`.
  }).catch(() => '');
}

const answers = new Map<string, { text: string; at: number }>();

/** Like `query`, for a question that views ask at every refresh: an answer is reused for a while. */
export function queryRecent([program, ...args]: Argv, env?: NodeJS.ProcessEnv): string {
  const question = args.join(' ');
  const last = answers.get(question);
  if (last && performance.now() - last.at < STAMP_LIFETIME_MS) return last.text;
  const { error, stdout } = spawnSync(program, args, { ...OPTIONS, env });
  const text = error ? '' : stdout.trim();
  answers.set(question, { text, at: performance.now() });
  return text;
}
