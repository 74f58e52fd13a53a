import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { confinement, type Needs } from './confinement';
import { childEnvironment, withTags } from './environment';
import { type Command, type Launch, launchOf, spawnIn } from './launch';
import { type Limits, Watchdog } from './limits';
import { type LineListener, Output } from './output/output';
import { Secrets } from './secrets';
import { ProcessTree } from './tree/tree';

export interface ProcessOptions extends Limits {
  command: Command;
  cwd: string;
  /** Added to the cleaned environment. `undefined` removes a variable. */
  env?: NodeJS.ProcessEnv;
  /** Stdin is closed after it, and at once if there is none. */
  input?: string | Buffer;
  /** A file, which is replaced. Its folder is created. */
  log?: string;
  onLine?: LineListener;
  /** The run's tag, by which `endTagged` finds the process after a crash. */
  tag?: string;
  /** What it needs if there is a sandbox. */
  needs?: Needs;
  onStart?: (pid: number) => void;
}

export interface ProcessResult {
  /** `not-found`: it could not be started, and `tail` says why. A shell that misses a program has `exited`. */
  end: 'exited' | 'timed-out' | 'cancelled' | 'not-found';
  /** Null if a signal ended it. */
  exitCode: number | null;
  stdoutTail: string;
  /** The end of both streams. */
  tail: string;
  ms: number;
}

type Ending = Pick<ProcessResult, 'end' | 'exitCode'>;

/** How long output may still arrive after the exit: from a `tee`, say. A dev server holds the pipe for ever. */
const DRAIN_MS = 200;

/**
 * Runs a process to its end, then ends everything that it started. It rejects only when the log cannot be
 * written or `onLine` throws, and then too leaves nothing running.
 */
export async function runProcess(options: ProcessOptions): Promise<ProcessResult> {
  const began = performance.now();
  const env = childEnvironment({ PWD: path.resolve(options.cwd), ...options.env });
  const ownTag = randomUUID();
  const bare = launchOf(options.command, withTags(env, options.tag ? [options.tag, ownTag] : [ownTag]));
  const confine = confinement();
  const confined = confine && (await confine(bare, options.cwd, options.needs));
  const listeners = [confined?.readLine, options.onLine].filter((listener) => listener !== undefined);
  const output = new Output(new Secrets(process.env, env), listeners, options.log);
  try {
    const ending: Ending = options.signal?.aborted
      ? { end: 'cancelled', exitCode: null }
      : await supervise(confined?.launch ?? bare, new ProcessTree(ownTag, options.tag), options, output);
    output.stdout.flush();
    output.stderr.flush();
    const ms = Math.round(performance.now() - began);
    return { ...ending, stdoutTail: output.stdoutTail.text(), tail: output.tail.text(), ms };
  } finally {
    output.log?.close();
  }
}

async function supervise(
  launch: Launch,
  tree: ProcessTree,
  options: ProcessOptions,
  output: Output,
): Promise<Ending> {
  let child: ChildProcess;
  try {
    child = tree.found(() => spawnIn(options.cwd, launch));
  } catch (error) {
    // Node throws some reasons, such as arguments that are too long, and emits the others.
    return notStarted(error as Error, output);
  }
  if (child.pid !== undefined) options.onStart?.(child.pid);

  const watchdog = new Watchdog(options);
  const closed = new Promise<void>((resolve) => child.once('close', () => resolve()));
  let fault: Error | undefined;
  let startError: Error | undefined;

  child.once('exit', () => watchdog.stop('exited'));
  child.on('error', (error) => {
    startError = error;
    watchdog.stop('exited');
  });
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.on('data', (chunk: Buffer) => {
      watchdog.noteActivity();
      try {
        if (!fault) output[stream].push(chunk);
      } catch (error) {
        fault = error as Error;
        watchdog.stop('cancelled');
      }
    });
  }
  // A child is free not to read its input.
  child.stdin?.on('error', () => undefined).end(options.input);

  const end = await watchdog.stopped;
  if (end === 'exited') await drained(closed);
  await tree.end();
  await drained(closed);
  for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe?.destroy();
  child.unref();

  if (fault) throw fault;
  return startError ? notStarted(startError, output) : { end, exitCode: child.exitCode };
}

function notStarted(error: Error, output: Output): Ending {
  output.stderr.push(Buffer.from(`${error.message}\n`));
  return { end: 'not-found', exitCode: null };
}

/** Timers fire before pipes are read, so after a stall the pipes get one more turn. */
const drained = (closed: Promise<void>): Promise<void> =>
  Promise.race([closed, setTimeout(DRAIN_MS, undefined, { ref: false }).then(() => setImmediate())]);
