import { t } from '@vscode/l10n';
import type { Change } from '../git/change';
import { distinct, everyTime, verifierLabel } from '../config/verifier';
import { readHead } from '../git/head';
import { listed } from '../text/list';
import { findResult, labelOf } from '../verdict/problems';
import { absorb, keepBase, stillApplies } from './absorb';
import { declareBaseline, measure } from './baseline';
import { shelve } from './park';
import type { Session } from './session';
import type { Site } from './site';
import { withSwapped } from './swap';
import type { Scene, Task } from './task';
import { dropWork, loadWork, saveWork, type Work } from './work';

/** Goes on with the task's unfinished work, or begins it. Either way it comes with a baseline that is up to date. */
export async function takeUp(session: Session, site: Site, task: Task): Promise<Scene> {
  const resumed = await resume(session, site, task);
  const scene = { session, site, task, work: resumed ?? (await begin(session, site, task)) };
  if (resumed) await catchUp(scene);
  else await completeBaseline(scene);
  return scene;
}

/** Takes in the user's edits since the last turn. If they could change a check's answer, the baseline is measured again. */
export async function catchUp(scene: Scene): Promise<void> {
  const { session, site, work } = scene;
  const { seen } = work;
  const edited = matter(site, await absorb(session.journal, site, work));
  if (edited) work.baseline = [];
  if (session.tolerated === undefined) {
    const files = (await site.changes(work.base, work.seen)).map(({ path }) => path);
    // Without work to lose, a new run measures afresh: the user may have installed what was missing.
    if (files.length === 0) work.baseline = [];
    else session.journal.inform(t`Going on with the agent's unfinished work: ${listed(files)}`);
    const since = new Set((await site.changes(seen, work.seen)).map(({ path }) => path));
    const shared = work.story ? files.filter((file) => since.has(file) && !site.byProducts.has(file)) : [];
    if (shared.length > 0) {
      session.journal.warn(
        t`Edited since the last run: ${listed(shared)}. Those edits go with the agent's work: into its commit, or out of the files and into its ref if the story is parked.`,
      );
    }
  }
  await completeBaseline(scene);
}

const matter = (site: Site, edits: Change[]): boolean => edits.some(({ path }) => !site.byProducts.has(path));

async function resume({ journal }: Session, site: Site, task: Task): Promise<Work | undefined> {
  const work = loadWork(site.project, task.slot);
  if (!work) return undefined;
  if (await stillApplies(site, work)) {
    site.snapshots.shield(work.shielded);
    if (work.subject === task.subject) return work;
    // Another story's leftovers would be verified and committed with this one.
    if (work.story) await shelve(journal, site, work);
  }
  dropWork(site.project, task.slot);
  return undefined;
}

async function begin({ journal }: Session, site: Site, task: Task): Promise<Work> {
  const { project, snapshots, verified } = site;
  const [tree, head] = await Promise.all([snapshots.take(), readHead(project)]);
  const [baseCommit, edits] = await Promise.all([
    keepBase(journal, site, tree, head.commit),
    site.changes(verified?.tree ?? tree, tree),
  ]);
  return {
    slot: task.slot,
    subject: task.subject,
    story: task.story && site.keyOf(task.story),
    base: tree,
    baseCommit,
    seen: tree,
    head,
    userFiles: await site.uncommitted(tree, head),
    shielded: snapshots.shield(),
    committed: [],
    baseline: verified && !matter(site, edits) ? verified.results : [],
    attempts: 0,
  };
}

/** Measures what the baseline lacks, on the tree as it would be without the agent's work. */
async function completeBaseline(scene: Scene): Promise<void> {
  const { session, site, task, work } = scene;
  const project = everyTime(session.verifiers);
  const wanted = distinct([...project, ...task.verify]);
  const lacking = wanted.filter((verifier) => !findResult(work.baseline, verifierLabel(verifier)));
  if (lacking.length > 0) {
    const without = (await site.changes(work.base, work.seen)).map((change) => change.before);
    work.baseline = [...work.baseline, ...(await withSwapped(scene, without, () => measure(scene, lacking)))];
    await absorb(session.journal, site, work);
    work.shielded = site.snapshots.shield(without.length === 0 ? undefined : []);
  }
  const resultsOf = (verifiers: typeof wanted): Work['baseline'] =>
    verifiers.flatMap((verifier) => findResult(work.baseline, verifierLabel(verifier)) ?? []);
  work.baseline = resultsOf(wanted);
  site.verified = { tree: work.base, results: resultsOf(project) };
  await declareBaseline(scene, site.verified.results);

  for (const result of work.attempts === 0 ? resultsOf(task.verify) : []) {
    if (result.state === 'green')
      session.journal.warn(
        t`${labelOf(result)} is green before any work, so it proves nothing. It must stay green.`,
      );
  }
  saveWork(site.project, work);
}
