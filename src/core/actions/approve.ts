import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { keep } from '../git/kept';
import { adopt, commitWork } from '../loop/accept';
import { assess } from '../loop/assess';
import { bringIn, sendBack } from '../loop/bring-in';
import { newRef, type Session } from '../loop/session';
import type { Site } from '../loop/site';
import { storyCommit, storyTask } from '../loop/story-task';
import { takeUp } from '../loop/take-up';
import type { Scene } from '../loop/task';
import type { Story } from '../plan/plan';
import { listed } from '../text/list';
import { describeReason } from '../verdict/describe';

/** Closes a story on the user's word: applies any parked work, checks that nothing is worse, and commits. */
export async function approve(session: Session, site: Site, story: Story): Promise<void> {
  const key = site.keyOf(story);
  const standing = session.journal.ledger.standing(key);
  if (story.done) {
    const known = standing?.state === 'done' ? standing : {};
    session.journal.record({
      type: 'story-moved',
      story: key,
      standing: { ...known, state: 'done', evidence: 'approved' },
    });
    return;
  }

  const scene = await takeUp({ ...session, testEdits: 'explain' }, site, {
    ...storyTask(site, story),
    aim: { kind: 'approval' },
  });
  const unfinished = (await site.changes(scene.work.base, scene.work.seen)).length > 0;
  const parked = unfinished || standing?.state === 'done' ? undefined : standing?.ref;
  try {
    await commitApproved(scene, story, parked);
  } catch (error) {
    // Parked work is still in its ref, so the tree can go back to how the user had it.
    if (!unfinished) await sendBack(scene);
    throw error;
  }
}

async function commitApproved(scene: Scene, story: Story, parked?: string): Promise<void> {
  const { session, site, work } = scene;
  const conflicts = parked === undefined ? [] : await bringIn(scene, parked);
  if (conflicts.length > 0) {
    throw new RalphError(
      'git',
      t`The parked work of story ${story.id} conflicts with later changes to ${listed(conflicts)}`,
      t`Retry the story, so that it is done again on today's code.`,
    );
  }
  const ref = newRef(session.journal, 'approved');
  const assessment = await assess(scene, true);
  await keep(site.project, { tree: work.seen, ref, parent: work.baseCommit, message: 'Approved work' });
  const settled = await commitWork(scene, assessment, ({ verdict }) =>
    verdict.kind === 'accepted' ? storyCommit(scene, story, 'approved', ref) : undefined,
  );
  if (settled.verdict.kind !== 'accepted') {
    const { code, details } = settled.verdict.reason;
    throw new RalphError(
      'verifier',
      [t`Story ${story.id} cannot be approved.`, describeReason(code), ...details.slice(0, 10)].join('\n'),
      t`Retry the story with a note, or skip it.`,
    );
  }
  await adopt(scene, settled);
  settled.finish?.();
}
