/** `ids` with `id` in the place of `onto`, which gives way towards where `id` came from. */
export function moved(ids: readonly string[], id: string, onto: string): string[] {
  const place = ids.indexOf(onto);
  return place < 0 ? [...ids] : ids.filter((each) => each !== id).toSpliced(place, 0, id);
}
