import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';

export const MAX_LOG_BYTES = 16 << 20;
const BLOCK_BYTES = 256 << 10;

/** A log that always ends with the latest output. When it is full, its middle half is taken out. */
export class CappedLog {
  private readonly fd: number;
  private readonly block: Buffer;
  private size = 0;
  private written = 0;
  /** Where the middle begins and ends. Both lie between two writes, so that no character is split. */
  private headEnd?: number;
  private tailStart = 0;

  constructor(
    file: string,
    private readonly cap = MAX_LOG_BYTES,
  ) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    this.fd = fs.openSync(file, 'w+');
    this.block = Buffer.allocUnsafeSlow(Math.min(BLOCK_BYTES, cap / 16));
  }

  write(text: string): void {
    const encoder = new TextEncoder();
    for (let rest = text; rest !== '';) {
      if (this.size + this.block.length > this.cap) this.dropMiddle();
      const { read, written } = encoder.encodeInto(rest, this.block);
      this.append(this.block.subarray(0, written));
      this.written += written;
      if (this.size >= this.cap / 4) this.headEnd ??= this.size;
      if (this.size <= (this.cap * 3) / 4) this.tailStart = this.size;
      rest = rest.slice(read);
    }
  }

  close(): void {
    fs.closeSync(this.fd);
  }

  private dropMiddle(): void {
    const { fd, block, size: end, headEnd = 0, tailStart } = this;
    const dropped = this.written - headEnd - (end - tailStart);
    this.size = headEnd;
    this.append(Buffer.from(`\n${t`[${dropped} bytes of output are left out here.]`}\n`));
    for (let at = tailStart; at < end; at += block.length)
      this.append(block.subarray(0, fs.readSync(fd, block, 0, block.length, at)));
    fs.ftruncateSync(fd, this.size);
  }

  private append(bytes: Buffer): void {
    // A disk that is filling up takes only a part, and reports the error at the next write.
    for (let done = 0; done < bytes.length;) {
      done += fs.writeSync(this.fd, bytes, done, bytes.length - done, this.size + done);
    }
    this.size += bytes.length;
  }
}
