import { tailBytes } from '../../text/plain';
import { LineBuffer } from './lines';
import { CappedLog } from './log';
import type { Secrets } from '../secrets';

export type Stream = 'stdout' | 'stderr';

export const TAIL_BYTES = 64 << 10;

export type LineListener = (line: string, stream: Stream) => void;

/** Passes a process's output on to the log and the caller, and itself keeps only the end. */
export class Output {
  readonly stdoutTail = new Tail();
  readonly tail = new Tail();
  readonly stdout: LineBuffer;
  readonly stderr: LineBuffer;
  readonly log?: CappedLog;
  private isMidLine = false;

  constructor(
    secrets: Secrets,
    private readonly listeners: LineListener[],
    logFile?: string,
  ) {
    if (logFile !== undefined) this.log = new CappedLog(logFile);
    this.stdout = new LineBuffer(secrets, (text) => this.accept(text, 'stdout'));
    this.stderr = new LineBuffer(secrets, (text) => this.accept(text, 'stderr'));
  }

  private accept(text: string, stream: Stream): void {
    const merged = this.isMidLine ? `\n${text}` : text;
    this.isMidLine = !text.endsWith('\n');
    this.log?.write(merged);
    this.tail.add(merged);
    if (stream === 'stdout') this.stdoutTail.add(text);
    for (let start = 0; this.listeners.length > 0 && start < text.length;) {
      const found = text.indexOf('\n', start);
      const end = found < 0 ? text.length : found;
      const line = text.slice(start, end);
      for (const listen of this.listeners)
        listen(line.length < text.length / 2 ? detached(line) : line, stream);
      start = end + 1;
    }
  }
}

class Tail {
  private older = '';
  private newer = '';

  add(text: string): void {
    this.newer += text.length > 2 * TAIL_BYTES ? detached(text.slice(-TAIL_BYTES - 1)) : text;
    if (this.newer.length > TAIL_BYTES) [this.older, this.newer] = [this.newer, ''];
  }

  text(): string {
    return tailBytes(this.older + this.newer, TAIL_BYTES);
  }
}

/** A slice keeps the whole of its source in memory for as long as someone holds it. A copy does not. */
function detached(slice: string): string {
  return ` ${slice}`.slice(1);
}
