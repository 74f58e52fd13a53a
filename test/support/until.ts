import { setTimeout } from 'node:timers/promises';

/** Waits for a condition, never for a time, and returns its value. */
export async function until(condition, what = String(condition), limitMs = 90_000) {
  const deadline = Date.now() + limitMs;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await setTimeout(20);
  }
}
