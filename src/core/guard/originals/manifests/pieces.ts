/** A stretch of a file that decides checks, where the rest of the file does not. */
export interface Piece {
  /** What makes it the same piece in another version of the file. */
  key: string;
  start: number;
  end: number;
  /** It is a list, or one of a list, and only dropping from the list weakens a check. */
  mayGrow?: boolean;
  /** A new one is no change to the checks that existed. */
  mayBeNew?: boolean;
  /** Puts it into a text that lacks it. The default is at the end. */
  insert?: (text: string, piece: string) => string;
}

type Read = Piece & { text: string };

function byKey(text: string, pieces: Piece[]): Map<string, Read> {
  const keyed = new Map<string, Read>();
  const seen = new Map<string, number>();
  for (const piece of pieces) {
    // Pieces with the same key are matched in their order.
    const nth = seen.get(piece.key) ?? 0;
    seen.set(piece.key, nth + 1);
    keyed.set(`${nth} ${piece.key}`, { ...piece, text: text.slice(piece.start, piece.end) });
  }
  return keyed;
}

const words = (text: string): string[] => text.match(/[^\s,[\]()]+/g) ?? [];

function isKept(old: Read, now: Read): boolean {
  if (old.mayGrow) return words(old.text).every((word) => words(now.text).includes(word));
  return old.text.replace(/\s+/g, ' ').trim() === now.text.replace(/\s+/g, ' ').trim();
}

/** `after`, with the pieces that `find` sees in it as they were in `before`. Pieces may not overlap. */
export function putPiecesBack(before: string, after: string, find: (text: string) => Piece[]): string {
  const [olds, nows] = [byKey(before, find(before)), byKey(after, find(after))];
  let text = after;
  // From the end, so that the places of the others hold.
  for (const [key, now] of [...nows].sort(([, a], [, b]) => b.start - a.start)) {
    const old = olds.get(key);
    if (old ? isKept(old, now) : (now.mayGrow ?? now.mayBeNew)) continue;
    text = text.slice(0, now.start) + (old?.text ?? '') + text.slice(now.end);
  }
  for (const [key, old] of olds) {
    if (!nows.has(key)) text = old.insert?.(text, old.text) ?? `${text}\n${old.text}\n`;
  }
  return text;
}

/** `text` with `piece` after the first match of `anchor`, or else at its end. */
export function insertAfter(anchor: RegExp, text: string, piece: string): string {
  const match = anchor.exec(text);
  const at = match ? match.index + match[0].length : text.length;
  return `${text.slice(0, at)}\n${piece}\n${text.slice(at)}`;
}
