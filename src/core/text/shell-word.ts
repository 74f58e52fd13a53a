/** A word that is safe to paste into a shell, which on Windows is PowerShell, whatever a plan calls its stories. */
export function shellWord(word: string, platform = process.platform): string {
  if (/^[\p{L}\p{N}_./:-]+$/u.test(word)) return word;
  // PowerShell takes the curly quotes for straight ones.
  return `'${platform === 'win32' ? word.replace(/['\u2018-\u201b]/g, '$&$&') : word.replaceAll("'", `'\\''`)}'`;
}
