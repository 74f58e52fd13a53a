import { t } from '@vscode/l10n';
import { readHead } from '../git/head';
import { overlay } from '../git/tree';
import { inspect, type Inspection, type PlanRuling } from '../guard/inspect';
import type { Turn } from '../guard/turn';
import type { Journal } from '../journal/journal';
import { heldBytes, holdPlan, releasePlan } from '../journal/trust';
import type { Plan } from '../plan/plan';
import { reconcilePlan } from '../plan/reconcile';
import { readIfPresent, replaceFile } from '../process/files';
import { progressLine } from '../prompt/progress';
import { listed } from '../text/list';
import { newRef } from './session';
import type { Site } from './site';
import { beginStep, endStep, type Steps } from './steps';
import type { Scene } from './task';
import { saveWork, type Work } from './work';

/** What an agent's turn came to, once the guard has been through it. */
export interface Aftermath extends Inspection {
  /** The tree before the turn. */
  before: string;
  /** Holds what was put back. */
  ref: string;
  /** The agent flipped its story's marker, which is a claim and no more. */
  flipped: boolean;
}

/** Notes how things stand before an agent is let in. From here on, every change counts as the agent's. */
export async function openTurn(
  { session, site, task, work }: Scene,
  access: 'write' | 'read' = 'write',
): Promise<Steps['turn']> {
  const { protect, allow } = session.config;
  const turn: Turn = {
    tree: work.seen,
    head: work.head,
    staging: await site.committer.staging(work.head),
    base: work.base,
    userFiles: work.userFiles,
    protect,
    allow: access === 'write' ? allow : [],
    since: Date.now(),
  };
  const step = { turn, story: task.story?.id, slot: task.slot };
  beginStep(site, 'turn', step);
  if (site.own.plan !== undefined) holdPlan(site.project, site.readPlan());
  return step;
}

/** Has the guard put back what the agent may not change. What is left is its work. */
export async function closeTurn(
  journal: Journal,
  site: Site,
  { turn, story, users }: Steps['turn'],
  work: Work | undefined,
): Promise<Aftermath> {
  const ref = newRef(journal, 'put-back');
  const ruling = ruleOnPlan(journal, site, story);
  const inspection = await inspect(site, turn, ref, ruling);
  if (inspection.putBack.length > 0) {
    journal.warn(t`Put back: ${listed(inspection.putBack)}. What stood there is kept in ${ref}`);
  }
  if (inspection.discarded.length > 0) {
    journal.warn(
      t`The agent may not discard your uncommitted work in ${listed(inspection.discarded)}. If that is what the work needs, discard or commit it yourself.`,
    );
  }
  if (inspection.takenOut.length > 0) {
    journal.warn(
      t`The agent committed files that are not its work: ${listed(inspection.takenOut)}. A new commit takes them out, but its own commit still holds them. Look at it before you push.`,
    );
  }
  if (inspection.uncommitted) {
    journal.warn(
      t`The agent committed files that are not its work, and a commit hook did not let them be taken out. Its commits have moved to ${ref}, and its work is still in the files.`,
    );
  }
  if (work) {
    const earlier = new Set(work.committed.map(({ path }) => path));
    work.committed.push(...inspection.committed.filter(({ path }) => !earlier.has(path)));
    // Left unseen, the user's changes are taken in like any that are made between runs.
    work.seen = await overlay(site.project, inspection.tree, users?.before ?? []);
    if (!users?.movedHead) work.head = await readHead(site.project);
    saveWork(site.project, work);
  }
  if (site.own.plan !== undefined) releasePlan(site.project, site.resolve(site.own.plan));
  endStep(site.project, 'turn');
  return { ...inspection, before: turn.tree, ref, flipped: ruling?.flipped ?? false };
}

function ruleOnPlan(
  journal: Journal,
  site: Site,
  story?: string,
): (PlanRuling & { flipped: boolean }) | undefined {
  if (site.own.plan === undefined) return undefined;
  const file = site.resolve(site.own.plan);
  const [held, edited] = [heldBytes(site.project, file), readIfPresent(file)];
  if (!held || edited?.equals(held)) return undefined;

  let trusted: Plan;
  try {
    trusted = site.readPlan();
  } catch {
    // The user saved it half-written. It is theirs, and reading it next will say what is wrong.
    return { flipped: false, putBack: true, apply: () => replaceFile(file, held) };
  }
  const { plan, claimed, notes, added, putBack } = reconcilePlan(trusted, edited, story);
  return {
    flipped: claimed,
    putBack,
    apply() {
      for (const what of notes)
        site.addProgress(progressLine({ id: story ?? '', title: 'Note', what, date: new Date() }));
      site.writePlan(plan);
      if (added.length > 0) journal.inform(t`The agent added stories to the plan: ${listed(added)}`);
    },
  };
}
