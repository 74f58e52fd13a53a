import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { findStoryCommit, resolveCommit } from '../git/history';
import { keep } from '../git/kept';
import { findUncommitted } from '../git/staging';
import { transplant } from '../git/tree';
import { newRef, type Session } from '../loop/session';
import type { Site } from '../loop/site';
import type { Story } from '../plan/plan';
import { listed } from '../text/list';
import { reopen } from './reopen';

/** Reverts a done story's code in a new commit, and opens it again. */
export async function undo(session: Session, site: Site, story: Story, note?: string): Promise<void> {
  const { project } = site;
  const work = await findWork(session, site, story);
  const tree = await site.snapshots.take();
  const reverted = await transplant(project, {
    from: work,
    to: `${work}^`,
    onto: tree,
    except: site.ownPaths,
  });
  if (reverted.kind === 'conflict') {
    throw new RalphError(
      'git',
      t`Story ${story.id} cannot be undone by itself: later work changed the same lines in ${listed(reverted.files)}`,
      t`Undo the later stories first, or revert it by hand.`,
    );
  }
  const changes = await site.changes(tree, reverted.tree);
  const uncommitted = new Set((await findUncommitted(project)).files);
  const dirty = changes.map(({ path }) => path).filter((file) => uncommitted.has(file));
  if (dirty.length > 0) {
    throw new RalphError(
      'git',
      t`These files have uncommitted changes: ${listed(dirty)}`,
      t`Commit them or put them aside, then try again.`,
    );
  }
  await keep(project, {
    tree,
    ref: newRef(session.journal, 'before-undo'),
    message: 'The files before an undo',
  });
  await reopen(session, site, story, note, {
    entries: changes.map(({ after }) => after),
    undo: changes.map(({ before }) => before),
  });
}

/** The kept attempt holds the agent's own commits too. Once that is pruned, or in a clone, the story's commit will do. */
async function findWork({ journal }: Session, site: Site, story: Story): Promise<string> {
  const standing = journal.ledger.standing(site.keyOf(story));
  const names = standing?.state === 'done' ? [standing.ref, standing.commit] : [];
  for (const name of [...names, await findStoryCommit(site.project, story.id)]) {
    if (name && (await resolveCommit(site.project, `${name}^`))) return name;
  }
  throw new RalphError(
    'usage',
    t`The loop made no commit for story ${story.id}.`,
    t`To open it again, change its marker in the plan.`,
  );
}
