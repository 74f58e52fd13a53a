/** A word that is safe to paste into a shell, whatever a plan calls its stories. */
export const shellWord = (word: string): string =>
  /^[\p{L}\p{N}_./:-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
