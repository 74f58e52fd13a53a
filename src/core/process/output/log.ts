import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { fromFirstCharacter, withoutLastCharacter } from './characters';

export const MAX_LOG_BYTES = 16 << 20;
const BLOCK_BYTES = 256 << 10;

/** A log that always ends with the latest output. When it is full, its middle half is taken out. */
export class CappedLog {
  private readonly fd: number;
  private readonly block: Buffer;
  private size = 0;
  private written = 0;
  private headSize?: number;

  constructor(
    file: string,
    private readonly cap = MAX_LOG_BYTES,
  ) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    this.fd = fs.openSync(file, 'w+');
    this.block = Buffer.allocUnsafeSlow(Math.min(BLOCK_BYTES, cap / 8));
  }

  write(text: string): void {
    const encoder = new TextEncoder();
    for (let rest = text; rest !== '';) {
      if (this.size + this.block.length > this.cap) this.dropMiddle();
      const { read, written } = encoder.encodeInto(rest, this.block);
      this.append(this.block.subarray(0, written));
      this.written += written;
      rest = rest.slice(read);
    }
  }

  close(): void {
    fs.closeSync(this.fd);
  }

  private dropMiddle(): void {
    const end = this.size;
    const start = this.lineStartAfter(end - this.cap / 4);
    this.size = this.headSize ??= this.lineEndBefore(this.cap / 4);
    const dropped = this.written - this.headSize - (end - start);
    this.append(Buffer.from(`\n${t`[${dropped} bytes of output are left out here.]`}\n`));
    for (let at = start; at < end; at += this.block.length) this.append(this.read(at));
    fs.ftruncateSync(this.fd, this.size);
  }

  private lineEndBefore(position: number): number {
    const from = position - this.block.length;
    const bytes = this.read(from);
    return from + (bytes.lastIndexOf('\n') + 1 || withoutLastCharacter(bytes).length);
  }

  private lineStartAfter(position: number): number {
    const bytes = this.read(position);
    return position + (bytes.indexOf('\n') + 1 || bytes.length - fromFirstCharacter(bytes).length);
  }

  private read(position: number): Buffer {
    return this.block.subarray(0, fs.readSync(this.fd, this.block, 0, this.block.length, position));
  }

  private append(bytes: Buffer): void {
    // A disk that is filling up takes only a part, and reports the error at the next write.
    for (let done = 0; done < bytes.length;) {
      done += fs.writeSync(this.fd, bytes, done, bytes.length - done, this.size + done);
    }
    this.size += bytes.length;
  }
}
