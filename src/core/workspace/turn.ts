import { t } from '@vscode/l10n';
import { orNothing } from '../error';
import { readHead } from '../git/head';
import { overlay } from '../git/tree';
import type { Turn } from '../guard/turn';
import { heldBytes, holdPlan, releasePlan } from '../journal/held-plan';
import { settledSaves } from '../journal/saves';
import { reconcilePlan } from '../plan/reconcile';
import { readIfPresent, replaceFile } from '../process/files';
import { progressLine } from '../prompt/progress';
import { listed } from '../text/list';
import type { Arrival } from './candidate';
import type { Checkout } from './checkout';
import { readGitState, restoreGitState } from './guard-git-state';
import { guardTurn, type PlanRuling } from './guard-turn';
import { beginStep, endStep, type Pending, type Steps } from './steps';
import { saveWork, withCommitted, type Work } from './work';

/** What an agent may change in one turn. */
export interface TurnAccess {
  protect: string[];
  allow?: string[];
  onlyTests?: boolean;
  /** The checks, hooks among them, that the user has asked to have changed. */
  mayChange: string[];
}

/** Notes how things stand before an agent is let in. From here on, every change but the editor's saves is the agent's. */
export async function beginTurn(
  checkout: Checkout,
  work: Work,
  { mayChange, ...fence }: TurnAccess,
): Promise<Pending<'turn'>> {
  const { project, own } = checkout;
  const staging = await checkout.committer.staging(work.head);
  if (staging.entries.length > 0) {
    const staged = await overlay(project, work.seen, staging.entries);
    if (staged !== work.seen) await checkout.keep('staged', 'The files with what you had staged', staged);
  }
  const turn: Turn = {
    tree: work.seen,
    head: work.head,
    staging,
    base: work.base,
    userFiles: work.userFiles,
    ...fence,
    git: await readGitState(checkout, mayChange),
    since: Date.now(),
  };
  const step = beginStep(checkout, 'turn', { turn, story: work.story?.id, slot: work.slot });
  if (own.planFile !== undefined) holdPlan(project, own.readPlan());
  return step;
}

/** Has the guard put back what the agent may not change. What is left is its work, which is stored. */
export async function endTurn<Known extends Work | undefined>(
  checkout: Checkout,
  { turn, story, users }: Steps['turn'],
  known: Known,
): Promise<{ work: Known; arrival: Arrival }> {
  const { project, own } = checkout;
  const ruling = await ruleOnPlan(checkout, turn, story);
  if (turn.git) await restoreGitState(checkout, turn, turn.git);
  const { tree, committed, uncommittable, beforeSaves, ...arrival } = await guardTurn(
    checkout,
    turn,
    known?.uncommittable ?? [],
    ruling,
  );
  const work = known && {
    ...known,
    ...withCommitted(known, committed),
    // Left unseen, the user's changes are taken in like any that are made between runs.
    seen: await overlay(project, tree, [...beforeSaves, ...(users?.before ?? [])]),
    head: users?.movedHead ? known.head : await readHead(project),
    uncommittable: [...new Set([...(known.uncommittable ?? []), ...uncommittable])],
  };
  if (known) await saveWork(project, work, known);
  if (own.planFile !== undefined) releasePlan(project, own.planFile);
  endStep(project, 'turn');
  return {
    work,
    arrival: { ...arrival, ticked: ruling?.ticked ?? false, userSaved: beforeSaves.length > 0 },
  };
}

async function ruleOnPlan(
  checkout: Checkout,
  turn: Turn,
  story?: string,
): Promise<(PlanRuling & { ticked: boolean }) | undefined> {
  const { project, own, holder } = checkout;
  const file = own.planFile;
  if (file === undefined) return undefined;
  await settledSaves(project, turn.since);
  const [held, edited] = [heldBytes(project, file), readIfPresent(file)];
  if (!held || edited?.equals(held)) return undefined;

  // The user may save it again before the ruling is applied.
  const unlessSaved = (apply: () => void) => async (): Promise<void> => {
    await settledSaves(project, turn.since);
    if (heldBytes(project, file)?.equals(held)) apply();
    else await (await ruleOnPlan(checkout, turn, story))?.apply();
  };
  const undone = { ticked: false, putBack: true, apply: unlessSaved(() => replaceFile(file, held)) };
  if (turn.onlyTests ?? turn.allow?.length === 0) return undone;
  const trusted = orNothing(() => own.readPlan());
  // The user saved it half-written. It is theirs, and reading it next will say what is wrong.
  if (!trusted) return undone;
  const { plan, claimed, notes, added, putBack } = reconcilePlan(trusted, edited, story);
  return {
    ticked: claimed,
    putBack,
    apply: unlessSaved(() => {
      for (const what of notes)
        own.addProgress(progressLine({ id: story ?? '', title: 'Note', what, date: new Date() }));
      own.writePlan(plan);
      if (added.length > 0) holder.journal.inform(t`The agent added stories to the plan: ${listed(added)}`);
    }),
  };
}
