import type { Change } from '../git/change';
import { descends, sameHead } from '../git/head';
import { commitTree } from '../git/kept';
import { afterOf, overlay, pathsOf } from '../git/tree';
import { withEdits } from '../journal/first-tests';
import type { Checkout } from './checkout';
import type { Work, WorkKey } from './work';

const BEFORE_WORK = "The files before the agent's work";

/** New work on the tree as it stands. All that is uncommitted now is the user's. */
export async function beginWork(checkout: Checkout, { slot, subject, story }: WorkKey): Promise<Work> {
  const { tree, head } = await checkout.look();
  const [{ commit: baseCommit }, userFiles] = await Promise.all([
    checkout.keep('start', BEFORE_WORK, tree, head.commit),
    checkout.uncommitted(tree, head),
  ]);
  const shielded = checkout.snapshots.shield();
  return {
    slot,
    subject,
    story,
    base: tree,
    baseCommit,
    seen: tree,
    head,
    userFiles,
    shielded,
    committed: [],
    baseline: [],
    attempts: 0,
  };
}

/** Whether the edits could change a check's answer. */
export const editsMatter = ({ byProducts }: Checkout, edits: Change[]): boolean =>
  edits.some((edit) => !byProducts.has(edit.path));

/**
 * Takes in what has happened since the loop last looked. Edits between agent runs are the user's and join the base, as
 * does whatever the user has committed. An edit to a file that the agent is still working on goes with that work.
 * `isWork` overrules that for the files of which more is known.
 */
export async function absorbEdits(
  checkout: Checkout,
  work: Work,
  isWork = new Map<string, boolean>(),
): Promise<Work> {
  const { project } = checkout;
  const { tree, head } = await checkout.look();
  const edits = new Map((await checkout.changes(work.seen, tree)).map((edit) => [edit.path, edit]));
  if (sameHead(head, work.head) && edits.size + isWork.size === 0) return { ...work, seen: tree };

  const uncommitted = new Set(await checkout.uncommitted(tree, head));
  const commits = await checkout.changes(work.head.commit, head.commit);
  const inCommits = new Set(pathsOf(commits));
  // A rebase leaves the work what it is. On another branch it is only what has been carried over untouched.
  const isSameBranch = head.branch !== undefined && head.branch === work.head.branch;
  const stayed = isSameBranch || (await descends(project, head, work.head));
  const remains = (file: string): boolean =>
    stayed ? uncommitted.has(file) || !inCommits.has(file) : uncommitted.has(file) && !edits.has(file);

  const had = await checkout.changes(work.base, work.seen);
  const back = (work.away ?? []).filter(({ path: file, oid }) => edits.get(file)?.after.oid === oid);
  const agents = new Set([...pathsOf(had), ...(work.adopted ?? []), ...pathsOf(back)].filter(remains));
  for (const [file, belongs] of isWork) agents[belongs ? 'add' : 'delete'](file);
  const overwritten = had.filter((change) => edits.has(change.path));
  if (overwritten.length > 0) {
    const before = await commitTree(project, work.seen, 'The work before it was edited', [work.baseCommit]);
    await checkout.keep('edited', 'The work after an edit between two turns', tree, before);
  }

  const theirs = [
    ...(await checkout.changes(work.base, tree)).filter((change) => !agents.has(change.path)),
    ...commits.filter((change) => agents.has(change.path)),
  ];
  const base = await overlay(project, work.base, afterOf(theirs));
  const committed = stayed ? work.committed.filter((entry) => !inCommits.has(entry.path)) : [];
  // A file that the agent committed and then changed back differs from HEAD through no doing of the user's.
  const involved = new Set([...agents, ...pathsOf(committed).filter((file) => !edits.has(file))]);
  return {
    ...work,
    base,
    baseCommit:
      base === work.base
        ? work.baseCommit
        : (await checkout.keep('start', BEFORE_WORK, base, work.baseCommit)).commit,
    seen: tree,
    head,
    userFiles: [
      ...work.userFiles.filter((file) => involved.has(file) && !inCommits.has(file)),
      ...[...uncommitted].filter((file) => !involved.has(file)),
    ],
    committed,
    adopted: work.adopted?.filter((file) => agents.has(file)),
    away: [...afterOf(overwritten), ...(work.away ?? []).filter((entry) => !edits.has(entry.path))],
    baseline: editsMatter(checkout, theirs) ? [] : work.baseline,
    tests: withEdits(work.tests, edits),
  };
}
