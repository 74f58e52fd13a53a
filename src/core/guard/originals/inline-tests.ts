import { codeOnly, endOfItem } from './braces';
import { putPiecesBack, type Piece } from './pieces';

const ITEM = /((?:#\[[^\]]*\]\s*)*)(?:pub(?:\([^)]*\))?\s+)?(?:async\s+)?\b(mod|fn)\s+(\w+)/g;
const FOR_TESTS = /#\[(cfg\((all\()?test\b|(\w+::)?test\b)/;

function testItems(text: string): Piece[] {
  const code = codeOnly(text, 'rust');
  const pieces: Piece[] = [];
  for (const { 0: head, 1: attributes = '', 2: kind, 3: name, index: start } of code.matchAll(ITEM)) {
    const isTest = FOR_TESTS.test(attributes) || (kind === 'mod' && name === 'tests');
    if (!isTest || start < (pieces.at(-1)?.end ?? 0)) continue;
    const end = endOfItem(code, start + head.length, ';');
    pieces.push({ key: `${kind} ${name}`, start, end, mayBeNew: true });
  }
  return pieces;
}

/** The new code of a Rust source file, with the tests that the file had. */
export const withInlineTests = (before: string, after: string): string =>
  putPiecesBack(before, after, testItems);
