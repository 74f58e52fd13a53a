import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Socket } from 'node:net';
import { Mutex } from '../process/mutex';
import type { Repository } from './project';
import { gitFailure, limitTime, startFailure, startGit } from './run';

/** Long enough to last from one step to the next, short enough to be gone while an agent works. */
const IDLE_MS = 500;

const channels = new Map<string, Channel>();

/**
 * Puts a request to a git command that answers many, such as `diff-tree --stdin`, and returns the answer without
 * `end`, which closes it. Starting a process costs more than most answers, so the command is kept running.
 */
export function ask({ commonDir }: Repository, args: string[], request: string, end = '\n'): Promise<string> {
  const key = [commonDir, ...args].join('\0');
  const channel = channels.get(key) ?? new Channel(commonDir, args);
  channels.set(key, channel);
  return channel.ask(request, end);
}

class Channel {
  private child: ChildProcessWithoutNullStreams | undefined;
  private timer: NodeJS.Timeout | undefined;
  private readonly turns = new Mutex();

  constructor(
    private readonly gitDir: string,
    private readonly args: string[],
  ) {}

  ask(request: string, end: string): Promise<string> {
    return this.turns.run(() => this.exchange(request, end));
  }

  private async exchange(request: string, end: string): Promise<string> {
    const child = (this.child ??= this.start());
    clearTimeout(this.timer);
    // Only this timer keeps Node alive, so an idle channel never delays the exit.
    const limit = limitTime(child);
    let [answer, tail, complaint] = ['', '', ''];
    let onClose: () => void = () => undefined;
    try {
      return await new Promise((resolve, reject) => {
        onClose = () => reject(gitFailure(this.args[0] ?? '', complaint));
        child.removeAllListeners('error').on('error', (error) => reject(startFailure(error)));
        child.once('close', onClose);
        child.stderr.removeAllListeners('data').on('data', (text: string) => (complaint += text));
        child.stdout.removeAllListeners('data').on('data', (text: string) => {
          answer += text;
          tail = (tail + text).slice(-end.length);
          if (tail === end) resolve(answer.slice(0, -end.length));
        });
        child.stdin.write(request);
      });
    } finally {
      child.off('close', onClose);
      limit.cancel();
      this.timer = setTimeout(() => this.stop(child), IDLE_MS).unref();
    }
  }

  private start(): ChildProcessWithoutNullStreams {
    const child = startGit(this.gitDir, this.args, { GIT_DIR: this.gitDir, GIT_FLUSH: '1' });
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8');
    for (const handle of [child, child.stdin, child.stdout, child.stderr]) (handle as Socket).unref();
    return child.once('exit', () => this.stop(child));
  }

  /** Git exits at the end of its input, as it does when the runner dies. */
  private stop(child: ChildProcessWithoutNullStreams): void {
    if (this.child === child) this.child = undefined;
    child.stdin.end();
  }
}
