import fs from 'node:fs';
import { Json } from '../json';

const BYTES_READ = 8 << 20;

export function transcriptLength(file: string | undefined): number {
  return file ? (fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) : 0;
}

/**
 * Reads what was written after `offset`. A transcript that is missing, or lags behind, says nothing. Claude Code
 * calls no hook when the user stops the agent, and only notes it here.
 */
export function readTranscript(
  file?: string,
  offset?: number,
): { lastMessage?: string; interrupted: boolean } {
  const lines = file ? tail(file, offset ?? 0).split('\n') : [];
  const rows = lines.flatMap((line) => Json.parse(line) ?? []).filter((row) => !row.flag('isSidechain'));
  const saidBy = (role: string): string[] =>
    rows.filter((row) => (row.text('message.role') ?? row.text('role')) === role).flatMap(textsOf);
  return {
    lastMessage: saidBy('assistant').at(-1),
    // Without an offset, an interruption may be from before the loop.
    interrupted:
      offset !== undefined && saidBy('user').some((text) => text.startsWith('[Request interrupted by user')),
  };
}

function textsOf(row: Json): string[] {
  const parts = row.list('message.content').map((each) => each.text('text'));
  return [row.text('message.content'), ...parts].filter((text) => text !== undefined);
}

function tail(file: string, offset: number): string {
  const length = transcriptLength(file);
  const start = Math.max(offset, length - BYTES_READ);
  if (start >= length) return '';
  const bytes = Buffer.alloc(length - start);
  const descriptor = fs.openSync(file, 'r');
  try {
    fs.readSync(descriptor, bytes, 0, bytes.length, start);
  } finally {
    fs.closeSync(descriptor);
  }
  return bytes.toString();
}
