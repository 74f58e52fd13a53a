// Hosts run this at every message of every chat. Until there is a loop it loads next to nothing, not even a stream.
import fs from 'node:fs';
import { type HookCall, systemCode, triage } from '../core/api';

type Answerer = { answer: (call: HookCall) => Promise<unknown> };

/** `hook HOST`. It always gives 0: any other exit code may block the chat. */
export async function hook(host: string, load: () => Promise<Answerer>): Promise<number> {
  try {
    const call = triage(host, readInput(), process.env, process.cwd());
    if (typeof call !== 'string' && call.event.isGarbled) log('PowerShell has garbled the input.');
    if (typeof call === 'string') log(call);
    else await (await load()).answer(call);
  } catch (error) {
    log(String(error));
  }
  return 0;
}

function log(why: string): void {
  try {
    fs.writeSync(2, `ralph-loop: ${why}\n`);
  } catch {
    // The host does not listen.
  }
}

function readInput(): Buffer {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(1 << 16);
    try {
      const length = fs.readSync(0, chunk);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
    } catch (error) {
      // Windows ends a pipe with an error, and one that does not block has to be asked again.
      if (systemCode(error) !== 'EAGAIN') return Buffer.concat(chunks);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}
