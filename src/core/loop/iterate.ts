import { agentFailure } from '../agents/failure';
import type { Usage } from '../agents/reply';
import { addUsage } from '../agents/usage';
import { readClaim } from '../prompt/claim';
import { headBytes } from '../text/plain';
import type { Assessment } from './assess';
import { beginAttempt, type Begun, type Claim, endAttempt, judgeAttempt, keepAttempt } from './attempt';
import { type Consultation, consult } from './consult';
import type { Crew } from './crew';
import { promptFor } from './feedback';
import type { Run } from './limits';
import { review } from './review';
import type { Scene } from './task';
import type { Aftermath } from './turn';

export interface Iteration extends Assessment {
  /** Whether the agent changed anything in this iteration that was not put back. */
  active: boolean;
}

/**
 * prompt -> agent -> guard -> checks -> verdict -> commit, or feedback
 *
 * Undefined if the agent failed having changed nothing, which spends no attempt.
 */
export async function iterate({ crew, limits }: Run, scene: Scene): Promise<Iteration | undefined> {
  const { task } = scene;
  const begun = beginAttempt(scene);
  const prompt = promptFor(scene);
  const { reply, aftermath } = await consult(crew, scene, { role: 'work', prompt, log: begun.log });
  if (await cameToNothing(scene, { reply, aftermath })) {
    await limits.failed(reply);
    return undefined;
  }
  const claim = readClaim(reply.message, task.promise, prompt);
  const result = await conclude(crew, scene, begun, { ...reply, claim, aftermath });
  limits.judged(reply, result.verdict.kind === 'accepted');
  return result;
}

/** The second half of an iteration, whether the turn was that of an agent CLI or of a chat. */
export async function conclude(
  crew: Crew,
  scene: Scene,
  begun: Begun,
  turn: { claim: Claim; aftermath: Aftermath; message: string; usage: Usage },
): Promise<Iteration> {
  const { claim, aftermath, message } = turn;
  const judged = await judgeAttempt(scene, claim, aftermath);
  const active = (await scene.site.changes(aftermath.before, scene.work.seen)).length > 0;
  const { verdict, usage } = await review(crew, scene, judged.verdict);
  await keepAttempt(scene);
  const settled = await scene.task.settle(scene, { ...judged, verdict });

  endAttempt(scene, begun, settled, { message, usage: addUsage(turn.usage, usage) });
  return { ...settled, active };
}

/** Throws where the agent was refused what it needs. */
async function cameToNothing(
  { session, site, work, iteration = 0 }: Scene,
  { reply, aftermath }: Consultation,
): Promise<boolean> {
  if (aftermath.active || aftermath.flipped) return false;
  if (reply.denied.length > 0 && (await site.changes(work.base, work.seen)).length === 0) {
    throw agentFailure(reply.agent, reply, session.config.permissions);
  }
  // A CLI that ends without a word or an action has failed, whatever its exit code.
  const empty = typeof reply.agent.choice === 'string' && !reply.acted && !reply.message.trim();
  if (reply.outcome.kind === 'finished' && !empty) return false;
  session.journal.record({ type: 'iteration-failed', iteration, detail: headBytes(reply.detail, 2000) });
  return true;
}
