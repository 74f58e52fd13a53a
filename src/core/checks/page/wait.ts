import { setTimeout } from 'node:timers/promises';

const POLL_MS = 50;

/** Whether `condition` came to hold before `giveUp`. */
export async function waitUntil(
  condition: () => boolean | Promise<boolean>,
  giveUp: AbortSignal,
): Promise<boolean> {
  while (!(await condition())) {
    if (giveUp.aborted) return false;
    await setTimeout(POLL_MS);
  }
  return true;
}

/** What `work` gives, or undefined if `giveUp` comes first. Work that is given up may then fail unheard. */
export function unlessGivenUp<T>(work: Promise<T>, giveUp: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject);
    if (giveUp.aborted) resolve(undefined);
    giveUp.addEventListener('abort', () => resolve(undefined), { once: true });
  });
}
