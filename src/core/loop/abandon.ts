import fs from 'node:fs';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { readHead } from '../git/head';
import type { Project } from '../git/project';
import { diffTrees, overlay } from '../git/tree';
import { forbiddenBy } from '../guard/fence';
import { Journal, type Listener } from '../journal/journal';
import { releasePlan } from '../journal/trust';
import { setDone } from '../plan/edit';
import { readPlan } from '../plan/read';
import { listed } from '../text/list';
import { stillApplies } from './absorb';
import { Site } from './site';
import type { Pending } from './steps';
import { loadWork, saveWork } from './work';

/**
 * Ends a turn whose end nobody saw. The user may have been at work since, so no file is put back: what changed
 * before `quietFrom` stays the agent's unfinished work, and the rest is the user's.
 */
export async function abandonTurn(
  project: Project,
  step: Pending<'turn'>,
  { tag, quietFrom, listener }: { tag: string; quietFrom: number; listener?: Listener },
): Promise<void> {
  const site = await Site.open(project, step.own, tag);
  site.snapshots.shield(step.shielded);
  const journal = Journal.reopen(project, listener);
  if ((await readHead(project)).branch === step.turn.head.branch) {
    withdrawTicks(journal, site);
    await keepLeftovers(journal, site, step, quietFrom);
  }
  if (site.own.plan !== undefined) releasePlan(project, site.resolve(site.own.plan));
}

async function keepLeftovers(
  journal: Journal,
  site: Site,
  { turn, slot }: Pending<'turn'>,
  quietFrom: number,
): Promise<void> {
  const work = loadWork(site.project, slot);
  if (!work || !(await stillApplies(site, work))) return;
  await site.snapshots.followOn(turn.tree);
  const tree = await site.snapshots.take();
  const changedAt = (file: string): number =>
    fs.lstatSync(site.resolve(file), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
  const early = (await diffTrees(site.project, turn.tree, tree)).filter(
    ({ path }) => path !== site.own.progress && changedAt(path) < quietFrom,
  );
  const isFenced = forbiddenBy(turn);
  const forbidden = early.map(({ path }) => path).filter((file) => site.isOwn(file) || isFenced(file));
  if (forbidden.length > 0) {
    journal.warn(t`Changed during the chat's last turn, although the agent may not: ${listed(forbidden)}`);
  }
  const agents = early.filter(({ path }) => !forbidden.includes(path)).map((change) => change.after);
  saveWork(site.project, { ...work, seen: await overlay(site.project, turn.tree, agents) });
}

/** A marker that was flipped during a turn is a claim, and nobody has judged it. Other edits of the plan stay. */
function withdrawTicks(journal: Journal, site: Site): void {
  if (site.own.plan === undefined) return;
  try {
    const done = new Set(site.readPlan().stories.flatMap((story) => (story.done ? [story.id] : [])));
    const plan = readPlan(site.resolve(site.own.plan));
    const ticked = plan.stories.filter((story) => story.done && !done.has(story.id)).map(({ id }) => id);
    if (ticked.length === 0) return;
    site.writePlan(ticked.reduce((edited, id) => setDone(edited, id, false), plan));
    journal.warn(
      t`Marked as done during the chat's last turn, never judged, and open again: ${listed(ticked)}`,
    );
  } catch (error) {
    // Whoever reads the plan next will say what is wrong with it.
    if (!(error instanceof RalphError)) throw error;
  }
}
