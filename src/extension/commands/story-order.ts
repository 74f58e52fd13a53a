/** An id in the style of the last one that ends in a number: `warn-03` after `warn-02`. */
export function nextId(ids: readonly string[]): string {
  const numbered = ids.findLast((id) => /\d$/.test(id)) ?? 'story-0';
  const digits = /\d{1,9}$/.exec(numbered)?.[0] ?? '0';
  const taken = new Set(ids);
  for (let number = Number(digits) + 1; ; number++) {
    const id = numbered.slice(0, -digits.length) + String(number).padStart(digits.length, '0');
    if (!taken.has(id)) return id;
  }
}

/** `ids` with `id` in the place of `onto`, which gives way towards where `id` came from. */
export function moved(ids: readonly string[], id: string, onto: string): string[] {
  const place = ids.indexOf(onto);
  return place < 0 ? [...ids] : ids.filter((each) => each !== id).toSpliced(place, 0, id);
}
