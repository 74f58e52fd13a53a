/** Full-width and half-width forms as ordinary ones, in linear time. */
export function nfkc(text: string): string {
  // Sorting a run of combining marks is quadratic, so a joiner ends it at 30, as in Unicode's stream-safe format.
  return text.replace(/(?:\p{M}|[\uff9e\uff9f]){30}/gu, '$&\u034f').normalize('NFKC');
}
