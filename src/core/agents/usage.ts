import { Json } from './json';
import type { Usage } from './reply';

const FIGURES = ['inputTokens', 'outputTokens', 'dollars'] as const;

/** A figure that neither side knows stays unknown. */
export function addUsage(a: Usage, b: Usage): Usage {
  const known = FIGURES.filter((key) => (a[key] ?? b[key]) !== undefined);
  return Object.fromEntries(known.map((key) => [key, (a[key] ?? 0) + (b[key] ?? 0)]));
}

/** A conversation, with the totals that its CLI last reported and will count on from. */
export interface Session {
  id: string;
  totals: Usage;
}

/** What one call added to the `cumulative` figures. */
export function usageSince(before: Usage, reported: Usage, cumulative: (keyof Usage)[]): Usage {
  const usage = { ...reported };
  for (const key of cumulative) {
    const [now, earlier = 0] = [reported[key], before[key]];
    // A total that fell has started again from nothing.
    if (now !== undefined && now >= earlier) usage[key] = now - earlier;
  }
  return usage;
}

/** The totals travel with the id, so they outlive this process wherever the session is stored. */
export function writeSession({ id, totals }: Session): string {
  return JSON.stringify({ id, ...totals });
}

export function readSession(text: string): Session {
  const stored = Json.parse(text);
  const totals = Object.fromEntries(FIGURES.map((key) => [key, stored?.number(key)]));
  return { id: stored?.text('id') ?? text, totals };
}
