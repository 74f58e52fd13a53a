import type { Verifier } from '../config/config';
import { verifierLabel } from '../config/verifier';
import { onlyInspects } from '../guard/originals/inspection';
import { isTestFile } from '../guard/originals/tests';
import type { Facts } from './facts';
import { failingTests, findResult, isUnreadable, labelOf, openProblems } from './results/problems';
import { hasRunTests } from './results/test-run';
import { type Target, targetOf } from './target';
import { namesFile } from './title';
import type { Evidence } from './verdict';

/** The labels of the checks that the agent had to turn green, and wrote itself. */
export function writtenByAgent(facts: Facts, target: Target): string[] {
  if (target.source === 'title') return [];
  const labels = [...new Set(target.problems.map((problem) => problem.check))];
  const tests = facts.changes.filter(({ path }) => isTestFile(path));
  return labels.filter((label) => {
    const before = findResult(facts.baseline, label);
    if (facts.editedOwnCheck) return true;
    if (!before || !('run' in before.verifier)) return false;
    if (before.state === 'missing' || facts.foundNewCase?.includes(label)) return true;
    const namesNewTest = tests.some(({ kind, path }) => kind === 'added' && namesFile(label, path));
    const foundItsTests = isUnreadable(before) && hasRunTests(findResult(facts.checks, label));
    return namesNewTest || (foundItsTests && tests.length > 0);
  });
}

/** How much of the target rests on checks that the agent wrote. A look at a file's text beside them says nothing of the code. */
export function agentsShare(facts: Facts, target: Target): 'none' | 'some' | 'all' {
  const written = writtenByAgent(facts, target);
  if (written.length === 0) return 'none';
  const looks = facts.baseline.filter(({ verifier }) => onlyInspects(verifier)).map(labelOf);
  return target.problems.every(({ check }) => [...written, ...looks].includes(check)) ? 'all' : 'some';
}

/** Whether a verifier of the story's may have been red only for want of its tests, where that is not known yet. */
export function mayAwaitTests(facts: Facts, verifier: Verifier): boolean {
  const before = findResult(facts.baseline, verifierLabel(verifier));
  const target = targetOf(facts.aim, facts.baseline, facts.tolerated);
  if (before?.state !== 'red' || target?.source !== 'verify') return false;
  if (writtenByAgent(facts, target).includes(labelOf(before))) return false;
  return !failingTests(before).some(({ ran }) => ran);
}

/** The evidence for work that has solved no problem which a check showed. */
export function evidenceOfOwnTests({ proof, authored }: Facts): Evidence {
  if (!proof?.shown) return 'claimed';
  return authored?.ownsProof ? 'proven' : 'tested';
}

/** Whether `requireProof` refuses the story: it has nothing to show but a claim and a change. */
export function lacksProof(facts: Facts, evidence: Evidence): boolean {
  const { aim, baseline, tolerated, requireProof, proof } = facts;
  if (!requireProof || aim.kind !== 'story' || evidence !== 'claimed') return false;
  if (!proof || proof.shown || proof.failsUncounted) return false;
  const target = targetOf(aim, baseline, tolerated);
  return target
    ? agentsShare(facts, target) === 'all'
    : openProblems(baseline, tolerated).length === 0 || !facts.changedChecks;
}
