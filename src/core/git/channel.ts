import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Socket } from 'node:net';
import { Mutex } from '../process/mutex';
import type { Repository } from './project';
import { gitFailure, limitTime, startFailure, startGit } from './run';

/** Long enough to last from one step to the next, short enough to be gone while an agent works. */
const IDLE_MS = 500;

const channels = new Map<string, Channel>();

/** One git command, which is started again whenever it is needed. */
interface Channel {
  turns: Mutex;
  child?: ChildProcessWithoutNullStreams;
  idle?: NodeJS.Timeout;
}

/**
 * Puts a request to a git command that answers many, such as `diff-tree --stdin`, and returns the answer without
 * `end`, which closes it. Starting a process costs more than most answers, so the command is kept running.
 */
export function ask({ commonDir }: Repository, args: string[], request: string, end = '\n'): Promise<string> {
  const key = [commonDir, ...args].join('\0');
  const channel = channels.get(key) ?? { turns: new Mutex() };
  channels.set(key, channel);
  return channel.turns.run(() => {
    clearTimeout(channel.idle);
    // Its input is closed once it has been idle, and by Node when it has exited.
    const child = channel.child?.stdin.writable ? channel.child : start(commonDir, args);
    channel.child = child;
    // Only this timer keeps Node alive, so an idle channel never delays the exit.
    const limit = limitTime(child);
    child.stdin.write(request);
    return answerOf(child, args, end).finally(() => {
      limit.cancel();
      // Git exits at the end of its input, as it does when the runner dies.
      channel.idle = setTimeout(() => child.stdin.end(), IDLE_MS).unref();
    });
  });
}

function start(gitDir: string, args: string[]): ChildProcessWithoutNullStreams {
  const child = startGit(gitDir, args, { GIT_DIR: gitDir, GIT_FLUSH: '1' });
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8');
  for (const handle of [child, child.stdin, child.stdout, child.stderr]) (handle as Socket).unref();
  return child;
}

function answerOf(child: ChildProcessWithoutNullStreams, args: string[], end: string): Promise<string> {
  let [answer, tail, complaint] = ['', '', ''];
  return new Promise((resolve, reject) => {
    child.removeAllListeners('error').on('error', (error) => reject(startFailure(error)));
    child.removeAllListeners('close').on('close', () => reject(gitFailure(args[0] ?? '', complaint)));
    child.stderr.removeAllListeners('data').on('data', (text: string) => (complaint += text));
    child.stdout.removeAllListeners('data').on('data', (text: string) => {
      answer += text;
      tail = (tail + text).slice(-end.length);
      if (tail === end) resolve(answer.slice(0, -end.length));
    });
  });
}
