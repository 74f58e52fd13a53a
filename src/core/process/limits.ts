import { Countdown } from './clock';

/** Both times count time awake. */
export interface Limits {
  timeoutMs: number;
  /** The longest silence on both streams. */
  idleTimeoutMs?: number;
  signal?: AbortSignal;
  /** The caller has seen the result. A process that lingers is soon ended, and counts as having exited. */
  finished?: AbortSignal;
}

type Reason = 'exited' | 'timed-out' | 'cancelled';

const LINGER_MS = 2000;

/** Decides when a process has had its time, and why. The first reason stands. */
export class Watchdog {
  readonly stopped: Promise<Reason>;
  private resolve?: (reason: Reason) => void;
  private deadline: Countdown;
  private idle?: Countdown;

  constructor(private readonly limits: Limits) {
    this.stopped = new Promise((resolve) => (this.resolve = resolve));
    this.deadline = this.stopAfter(limits.timeoutMs, 'timed-out');
    if (limits.idleTimeoutMs) this.idle = this.stopAfter(limits.idleTimeoutMs, 'timed-out');
    limits.signal?.addEventListener('abort', this.cancel);
    limits.finished?.addEventListener('abort', this.linger);
    if (limits.finished?.aborted) this.linger();
  }

  noteActivity(): void {
    this.idle?.restart();
  }

  stop(reason: Reason): void {
    this.clearTimers();
    this.limits.signal?.removeEventListener('abort', this.cancel);
    this.limits.finished?.removeEventListener('abort', this.linger);
    this.resolve?.(reason);
  }

  private readonly cancel = (): void => this.stop('cancelled');

  private readonly linger = (): void => {
    this.clearTimers();
    this.deadline = this.stopAfter(LINGER_MS, 'exited');
  };

  private stopAfter(ms: number, reason: Reason): Countdown {
    return new Countdown(ms, () => this.stop(reason));
  }

  private clearTimers(): void {
    this.deadline.cancel();
    this.idle?.cancel();
  }
}
