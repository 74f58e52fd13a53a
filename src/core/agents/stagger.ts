import { setTimeout } from 'node:timers/promises';
import type { Adapter } from './adapter';
import type { AgentReply } from './reply';

/** How long a call has the CLI's files to itself, unless it ends sooner. */
const HEAD_START_MS = 1000;
const MAX_COLLISIONS = 8;
const PAUSE_MS = 100;

const lastStarts = new Map<Adapter, Promise<unknown>>();

/**
 * Starts the calls of a CLI that cannot start twice at once one after another. One that collides all the same, with
 * the user's own terminal perhaps, has done nothing yet and is simply started again.
 */
export async function staggered(adapter: Adapter, call: () => Promise<AgentReply>): Promise<AgentReply> {
  if (!adapter.collision) return call();
  for (let collisions = 1; ; collisions++) {
    const reply = await afterLastStart(adapter, call);
    const hasCollided = reply.outcome.kind === 'crashed' && adapter.collision.test(reply.detail);
    if (!hasCollided || collisions === MAX_COLLISIONS) return reply;
    await setTimeout(PAUSE_MS * collisions * Math.random());
  }
}

function afterLastStart(adapter: Adapter, call: () => Promise<AgentReply>): Promise<AgentReply> {
  const turn = lastStarts.get(adapter) ?? Promise.resolve();
  const reply = turn.then(call);
  const headStart = turn.then(() => setTimeout(HEAD_START_MS, undefined, { ref: false }));
  lastStarts.set(adapter, Promise.race([headStart, Promise.allSettled([reply])]));
  return reply;
}
