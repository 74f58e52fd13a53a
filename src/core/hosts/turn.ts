import { beginAttempt, type Claim } from '../loop/attempt';
import { promptFor } from '../loop/feedback';
import { conclude, type Iteration } from '../loop/iterate';
import { beginStep, endStep, pendingStep } from '../loop/steps';
import type { Scene, Task } from '../loop/task';
import { closeTurn, openTurn } from '../loop/turn';
import { loadWork } from '../loop/work';
import { replaceFile } from '../process/files';
import { maskSecrets } from '../process/secrets';
import { remember, type Sitting } from './sitting';

// An iteration in a chat: one process hands the tree to the agent, and a later one takes it back.

/** prompt -> agent */
export async function handOver(sitting: Sitting, scene: Scene): Promise<void> {
  const { loop, site } = sitting;
  loop.iteration = scene.iteration ?? loop.iteration;
  loop.attempt = { ...beginAttempt(scene), prompt: promptFor(scene) };
  await openTurn(scene);
  loop.turn = pendingStep(site.project, 'turn');
  remember(sitting);
  endStep(site.project, 'turn');
}

/**
 * guard -> checks -> verdict -> commit, or feedback
 *
 * Undefined if no turn is open, as after the host has killed a hook half-way.
 */
export async function takeBack(
  sitting: Sitting,
  task: Task,
  said: { claim: Claim; message: string },
): Promise<{ scene: Scene; result: Iteration } | undefined> {
  const { loop, session, site, crew } = sitting;
  const { turn, attempt, iteration } = loop;
  const work = loadWork(site.project, task.slot);
  if (!turn || !attempt || !work) return undefined;
  replaceFile(attempt.log, `${maskSecrets(said.message)}\n`);

  // From here on a crash is mended like a runner's.
  site.snapshots.shield(turn.shielded);
  beginStep(site, 'turn', turn);
  loop.turn = undefined;
  remember(sitting);

  const scene = { session, site, task, work, iteration };
  const aftermath = await closeTurn(session.journal, site, turn, work);
  return { scene, result: await conclude(crew, scene, attempt, { ...said, aftermath, usage: {} }) };
}
