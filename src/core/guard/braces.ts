const COMMENTS = String.raw`\/\/.*|\/\*[^]*?\*\/`;

/** What hides a bracket from the compiler. In Rust a lone `'` starts a lifetime, not a string. */
const LITERALS = {
  rust: new RegExp(
    String.raw`${COMMENTS}|\bb?r(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.[^']*|[^'\\])'`,
    'gu',
  ),
  script: new RegExp(String.raw`${COMMENTS}|(["'\x60])(?:\\[^]|(?!\1)[^\\])*\1`, 'g'),
};

/** `text` with the same length, and with spaces for its comments and for what is inside its strings. */
export function codeOnly(text: string, language: keyof typeof LITERALS): string {
  return text.replace(LITERALS[language], (literal) => literal.replace(/[^\n]/g, ' '));
}

/** Where the item that begins at `start` ends: after its block, or at the first `stop` outside any bracket. */
export function endOfItem(code: string, start: number, stop: string): number {
  let depth = 0;
  for (let at = start; at < code.length; at++) {
    const character = code.charAt(at);
    if ('{(['.includes(character)) depth++;
    else if ('})]'.includes(character)) depth--;
    if (depth < 0) return at;
    if (depth === 0 && (character === '}' || character === stop)) return at + 1;
  }
  return code.length;
}
