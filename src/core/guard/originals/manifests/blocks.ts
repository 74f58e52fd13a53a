import { codeOnly, endOfItem } from '../../braces';
import { insertAfter, type Piece, putPiecesBack } from './pieces';

/** The statements of a build script that begin with a match of `head`, each with its block. */
function statements(text: string, head: RegExp, stop: string): Piece[] {
  const code = codeOnly(text, 'script');
  const pieces: Piece[] = [];
  for (const { 0: source, index: start } of text.matchAll(head)) {
    if (code[start] !== text[start] || start < (pieces.at(-1)?.end ?? 0)) continue;
    let end = endOfItem(code, start, stop);
    if (code[end] === stop) end++;
    pieces.push({ key: source.replace(/\s+/g, ''), start, end });
  }
  return pieces;
}

const GRADLE_CHECKS =
  /(?<=^[ \t]*)(?:(?:test|check|checkstyle|pmd|spotbugs|detekt|ktlint|lint|lintOptions|testOptions|jacoco\w*|sourceSets)(?=\s*[{.])|tasks\b.*?(?:[tT]est|check|Compile)|gradle\.(?:startParameter|taskGraph)|allWarningsAsErrors)/gm;

export const restoreGradle = (before: string, after: string): string =>
  putPiecesBack(before, after, (text) => statements(text, GRADLE_CHECKS, '\n'));

export function restoreGradleSettings(before: string, after: string): string {
  const projects = (text: string): string[] =>
    (text.match(/^[ \t]*include\b(?:.*,\s*)*.*/gm) ?? []).flatMap(
      (line) => line.match(/(?<=["']):?[\w:.-]+(?=["'])/g) ?? [],
    );
  const kept = projects(after);
  const dropped = projects(before).filter((project) => !kept.includes(project));
  return restoreGradle(before, after) + dropped.map((project) => `\ninclude("${project}")\n`).join('');
}

/** Vite's plugins and aliases build the product. Only its `test` key is the runner's. */
export const restoreVite = (before: string, after: string): string =>
  putPiecesBack(before, after, (text) =>
    statements(text, /\btest\s*:\s*(?=\{)/g, ',').map((piece) => ({
      ...piece,
      insert: (into, source) =>
        insertAfter(/(defineConfig\(|export default |=> \()\{/, into, source.replace(/,?$/, ',')),
    })),
  );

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
