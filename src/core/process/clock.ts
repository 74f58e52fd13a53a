const TICK_MS = 500;
/** A tick that is later than this was held up by sleep or Ctrl-Z. Systems disagree on whether their clocks run meanwhile. */
const LONGEST_TICK_MS = 2000;
/** A timer that is set for longer fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

let ticker: NodeJS.Timeout | undefined;
let lastRead: number | undefined;
let awake = 0;

/** For how long this process has been awake since the first call. A sleep of any length counts as two seconds at most. */
export function awakeMs(): number {
  ticker ??= setInterval(awakeMs, TICK_MS).unref();
  const now = performance.now();
  awake += Math.min(now - (lastRead ?? now), LONGEST_TICK_MS);
  lastRead = now;
  return awake;
}

/** Calls `expire` once `ms` have been spent awake. Until then it keeps Node alive, as a timer does. */
export class Countdown {
  private since = awakeMs();
  private timer: NodeJS.Timeout;

  constructor(
    private readonly ms: number,
    private readonly expire: () => void,
  ) {
    this.timer = this.checkAfter(ms);
  }

  restart(): void {
    this.since = awakeMs();
  }

  cancel(): void {
    clearTimeout(this.timer);
  }

  private checkAfter(ms: number): NodeJS.Timeout {
    return setTimeout(() => this.check(), Math.min(ms, MAX_TIMER_MS));
  }

  private check(): void {
    const left = this.since + this.ms - awakeMs();
    if (left > 0) this.timer = this.checkAfter(left);
    else this.expire();
  }
}

/** `20261225-213000`, in local time. */
export function timeStamp(date = new Date()): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
}

/** Gives `use` a signal that follows `signal` after `ms`. */
export async function withGrace<T>(
  signal: AbortSignal,
  ms: number,
  use: (later: AbortSignal) => Promise<T>,
): Promise<T> {
  const later = new AbortController();
  const countDown = (): void => void setTimeout(() => later.abort(), ms).unref();
  if (signal.aborted) countDown();
  signal.addEventListener('abort', countDown);
  try {
    return await use(later.signal);
  } finally {
    signal.removeEventListener('abort', countDown);
  }
}
