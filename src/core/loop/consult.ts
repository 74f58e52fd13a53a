import type { Usage } from '../agents/reply';
import { addUsage } from '../agents/usage';
import { newLog } from '../journal/logs';
import type { Call, Crew } from './crew';
import { catchUp } from './take-up';
import type { Scene } from './task';
import { type Aftermath, closeTurn, openTurn } from './turn';

export interface Consultation {
  reply: Awaited<ReturnType<Crew['call']>>;
  aftermath: Aftermath;
}

/** One turn of an agent, between two snapshots. A usage limit is waited out between turns, where edits are the user's. */
export async function consult(crew: Crew, scene: Scene, call: Call): Promise<Consultation> {
  const { session, site, work } = scene;
  let usage: Usage = {};
  for (let { log } = call; ; log = newLog(session.journal.dir, `${scene.iteration ?? 0}-${call.role}`)) {
    const turn = await openTurn(scene, call.role === 'work' ? 'write' : 'read');
    const reply = await crew.call(scene, { ...call, log });
    const aftermath = await closeTurn(session.journal, site, turn, work);
    usage = addUsage(usage, reply.usage);
    if (!(await crew.outlast(reply, call.role))) return { reply: { ...reply, usage }, aftermath };
    await catchUp(scene);
  }
}
