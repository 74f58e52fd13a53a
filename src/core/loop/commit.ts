import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import type { CommitResult } from '../git/commit';
import { readHead, setHead } from '../git/head';
import type { TreeEntry } from '../git/tree';
import type { Journal } from '../journal/journal';
import { heldBytes, holdPlan, releasePlan } from '../journal/trust';
import { setDone } from '../plan/edit';
import { parsePlan, readPlan } from '../plan/read';
import { oneLine } from '../text/plain';
import { newRef, type Session } from './session';
import type { Site } from './site';
import { beginStep, endStep, type Mark, type Steps } from './steps';
import { dropWork } from './work';

export interface Proposal {
  subject: string;
  trailers?: Record<string, string>;
  files: string[];
  /** The user's uncommitted files. */
  spare?: string[];
  /** The tree that passed the checks. */
  verified?: string;
  mark?: Mark;
  /** Written to the tree for this commit, and put back with `undo` if it is withdrawn. */
  write?: { entries: TreeEntry[]; undo: TreeEntry[] };
}

/** A commit that is under way: it ends with `confirm` or with `withdraw`, in this run or the next. */
export type Proposed = CommitResult & { step: Steps['commit'] };

/** Writes the marker and the progress line, and commits them with the files. */
export async function propose(
  session: Session,
  site: Site,
  { subject, trailers, files, spare, verified, mark, write }: Proposal,
): Promise<Proposed> {
  const marker = `Ralph-Commit: ${newRef(session.journal, 'c').split('/').slice(2).join('/')}`;
  const step = { head: await readHead(site.project), marker, mark, verified, undo: write?.undo ?? [] };
  const plan = mark && site.readPlan();
  beginStep(site, 'commit', step);
  await site.snapshots.write(write?.entries ?? []);
  if (plan) {
    // Until the commit is made, nobody is to believe the new marker.
    holdPlan(site.project, plan);
    if (plan.stories.some(({ id }) => id === mark.story.id))
      site.writePlan(setDone(plan, mark.story.id, mark.standing.state === 'done'));
    site.addProgress(mark.line);
  }
  const lines = Object.entries(trailers ?? {}).map(([name, value]) => `${name}: ${oneLine(value)}`);
  const result = await site.committer.commit({
    message: [subject, '', ...lines, marker, ''].join('\n'),
    files: [
      ...files,
      ...(mark ? site.committable : site.committable.filter((file) => file === site.own.progress)),
    ],
    spare,
    tag: site.tag,
    signal: session.signal,
  });
  return { ...result, step };
}

export function confirm(journal: Journal, site: Site, { mark }: Steps['commit'], commit: string): void {
  if (mark) {
    releasePlan(site.project, site.resolve(mark.story.plan));
    const done = mark.standing.state === 'done';
    const standing = mark.standing.state === 'done' ? { ...mark.standing, commit } : mark.standing;
    journal.record({ type: 'story-moved', story: mark.story, standing, open: countOpen(site) });
    if (done) dropWork(site.project, 'story');
  }
  endStep(site.project, 'commit');
}

/** A story whose marker does not last would be picked again and again. */
export function requireMarked(site: Site, { mark }: Steps['commit']): void {
  if (!mark) return;
  const { file, stories } = site.readPlan();
  const story = stories.find(({ id }) => id === mark.story.id);
  if (!story || story.done) return;
  throw new RalphError(
    'plan',
    t`Story ${story.id} is committed, but something has taken its done marker away again.`,
    t`Find what rewrites the plan, such as a commit hook. Then mark the story done, and start the loop again.`,
    { file, line: story.line },
  );
}

/** Takes back the marker and the line and, given `made`, the commit itself, which nothing has built on yet. */
export async function withdraw(
  site: Site,
  { head, mark, undo }: Steps['commit'],
  made?: string,
): Promise<void> {
  if (made !== undefined) {
    // The index first: after a crash in between, the commit is still there to be withdrawn.
    await site.committer.syncIndex(made, head.commit);
    await setHead(site.project, head);
  }
  await site.snapshots.write(undo);
  if (mark) {
    const file = site.resolve(mark.story.plan);
    const plan = readPlan(file);
    const done = mark.standing.state === 'done';
    const held = heldBytes(site.project, file);
    const before = held && parsePlan(file, held);
    // The copy gives back the very bytes, unless the plan has been edited since.
    if (before && plan.stories.some((story) => story.id === mark.story.id && story.done === done)) {
      const unedited = setDone(before, mark.story.id, done).bytes.equals(plan.bytes);
      site.writePlan(unedited ? before : setDone(plan, mark.story.id, !done));
    }
    site.removeProgress(mark.line);
    releasePlan(site.project, file);
  }
  endStep(site.project, 'commit');
}

function countOpen(site: Site): number | undefined {
  try {
    return site.readPlan().stories.filter((story) => !story.done).length;
  } catch {
    // The commit is made all the same. Picking the next story reports the plan.
    return undefined;
  }
}
