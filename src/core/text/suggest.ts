import { distance } from 'fastest-levenshtein';
import { fold } from './tree';

/** The one of `known` that `word` is most likely a slip for. */
export function suggest(word: string, known: readonly string[]): string | undefined {
  const typed = fold(word).slice(0, 100);
  let best: { name: string; cost: number } | undefined;
  for (const name of known) {
    const folded = fold(name);
    const cost = distance(typed, folded);
    const isNear =
      cost <= Math.max(2, typed.length / 3) || (typed.length > 3 && folded.includes(typed.slice(0, 5)));
    if (isNear && cost < (best?.cost ?? Infinity)) best = { name, cost };
  }
  return best?.name;
}
