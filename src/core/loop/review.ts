import { t } from '@vscode/l10n';
import type { Usage } from '../agents/reply';
import { addUsage } from '../agents/usage';
import { diffText } from '../git/history';
import { commitTree } from '../git/kept';
import { overlay } from '../git/tree';
import { newLog } from '../journal/logs';
import { readReview, reviewPrompt } from '../prompt/review';
import { rejected, type Verdict } from '../verdict/verdict';
import { absorb } from './absorb';
import { consult } from './consult';
import type { Crew } from './crew';
import type { Scene } from './task';

/** An answer that cannot be read is asked for again before it costs the story an attempt. */
const TRIES = 2;

/** Shows accepted work to the reviewer, who can reject it, and can never accept what the checks did not. */
export async function review(
  crew: Crew,
  scene: Scene,
  verdict: Verdict,
): Promise<{ verdict: Verdict; usage: Usage }> {
  const { session, site, task, work } = scene;
  let usage: Usage = {};
  if (verdict.kind !== 'accepted' || !crew.hands.reviewer || !task.story) return { verdict, usage };

  await absorb(session.journal, site, work);
  const prompt = reviewPrompt({ story: task.story, diff: await diffOfWork(scene) });
  session.journal.inform(t`The reviewer reads the change.`);
  for (let tries = 0; tries < TRIES; tries++) {
    const log = newLog(session.journal.dir, `${scene.iteration ?? 0}-review`);
    const { reply } = await consult(crew, scene, { role: 'review', prompt, log });
    usage = addUsage(usage, reply.usage);
    const answer = readReview(reply.message);
    if (answer.kind === 'reject') return { verdict: rejected('reviewer', answer.reasons), usage };
    if (answer.kind === 'pass' && reply.outcome.kind === 'finished') return { verdict, usage };
  }
  return { verdict: rejected('reviewer', [t`The reviewer's answer could not be read.`]), usage };
}

/** The agent's changes alone, without the loop's own files. */
async function diffOfWork({ site, work }: Scene): Promise<string> {
  const entries = (await site.changes(work.base, work.seen)).map((change) => change.after);
  const tree = await overlay(site.project, work.base, entries);
  return diffText(site.project, await commitTree(site.project, tree, 'For review', work.baseCommit));
}
