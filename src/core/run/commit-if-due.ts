import { type Refusal, refusalError } from '../git/commit/refusal';
import type { Passed } from '../journal/events';
import { judge } from '../verdict/judge';
import type { Gathered } from '../verify/gather-facts';
import type { Task, Verification } from '../verify/task';
import type { CommitProposal } from '../workspace/commit-step';
import type { StandingCommit } from '../workspace/workspace';

/** How often a commit is tried where a hook or somebody else keeps changing what it is to hold. */
const TRIES = 4;

/**
 * Commits the work if the task wants that for its verdict. A hook that refuses its files is a failed check, and after
 * one that changes them the checks run again. What is no fault of the work is thrown, and the work noted as `passed`.
 */
export async function commitIfDue(
  { workspace }: Verification,
  task: Task,
  { ref, account }: { ref: string; account: string },
  first: Gathered,
  recheck: () => Promise<Gathered>,
  passed?: Passed,
): Promise<Gathered & { commit?: StandingCommit }> {
  const proposalFor = ({ facts }: Gathered): CommitProposal | undefined =>
    task.commitFor?.(judge(facts), facts, ref);
  let gathered = first;
  let refusal: Refusal = { kind: 'overtaken' };
  for (let tries = 0; tries < TRIES; tries++) {
    const proposal = proposalFor(gathered);
    if (!proposal || !(proposal.mark ?? (await workspace.hasUncommittedWork()))) return gathered;
    const outcome = await workspace.commit({ ...proposal, account }, tries > 0);
    if (outcome.kind === 'made') return { ...gathered, commit: outcome.standing };
    if (outcome.kind === 'refused') {
      ({ refusal } = outcome);
      break;
    }
    gathered = await recheck();
    const { standing } = outcome;
    if (standing && proposalFor(gathered) && (await standing.holdsWork()))
      return { ...gathered, commit: standing };
    await standing?.withdraw();
  }
  if (refusal.kind === 'refused' && refusal.over === 'files')
    return {
      ...gathered,
      facts: { ...gathered.facts, obstacle: { code: 'commit-hook', details: [refusal.output.slice(-4000)] } },
    };
  if (judge(gathered.facts).kind === 'accepted') await workspace.note({ passed });
  throw refusalError(refusal);
}
