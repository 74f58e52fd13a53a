import fs from 'node:fs';
import { parseJson } from '../journal/stored';

/** What a host's transcript says of one turn. */
export interface TurnRecord {
  lastMessage?: string;
  /** Claude Code calls no hook when the user stops the agent. It only notes it here. */
  interrupted: boolean;
}

interface Row {
  role?: unknown;
  isSidechain?: unknown;
  message?: { role?: unknown; content?: unknown };
}

const BYTES_READ = 8 << 20;

export function transcriptLength(file: string | undefined): number {
  return file ? (fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) : 0;
}

/** Reads what was written after `offset`. A transcript that is missing, or lags behind, says nothing. */
export function readTranscript(file: string | undefined, offset?: number): TurnRecord {
  const rows = file
    ? tail(file, offset ?? 0)
        .split('\n')
        .flatMap((line): Row | [] => parseJson(line) ?? [])
    : [];
  const saidBy = (role: string): string[] =>
    rows.filter((row) => (row.message?.role ?? row.role) === role && !row.isSidechain).flatMap(textsOf);
  return {
    lastMessage: saidBy('assistant').at(-1),
    // Without an offset, an interruption may be from before the loop.
    interrupted:
      offset !== undefined && saidBy('user').some((text) => text.startsWith('[Request interrupted by user')),
  };
}

function textsOf({ message }: Row): string[] {
  if (typeof message?.content === 'string') return [message.content];
  const blocks = Array.isArray(message?.content) ? (message.content as ({ text?: unknown } | null)[]) : [];
  return blocks.flatMap((block) => (typeof block?.text === 'string' ? [block.text] : []));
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
