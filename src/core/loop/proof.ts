import { everyTime } from '../config/verifier';
import { isTestFile } from '../guard/originals/tests';
import { isUncovered } from '../verdict/evidence';
import { openProblems } from '../verdict/problems';
import { rejected, type Verdict } from '../verdict/verdict';
import { runCheck, verifiersNow } from './checks';
import { withSwapped } from './swap';
import type { Trial } from './trial';

/** `requireProof`: with the new tests in place and all else as it was, some verifier has to fail. */
export async function prove({ scene, change, facts }: Trial, verdict: Verdict): Promise<Verdict> {
  if (!scene.session.config.requireProof || !isUncovered(facts)) return verdict;
  const hasTests = change.changes.some(({ path, kind }) => kind !== 'deleted' && isTestFile(path));
  if (!hasTests) return rejected('unproven');

  const ofChecks = new Set(change.originals.map(({ path }) => path));
  const oldCode = change.changes
    .filter(({ path }) => !isTestFile(path) && !ofChecks.has(path))
    .map(({ before }) => before);
  const fails = await withSwapped(scene, oldCode, async () => {
    for (const verifier of everyTime(await verifiersNow(scene))) {
      const result = await runCheck(scene, verifier, 'proof');
      if (openProblems([result], facts.tolerated).length > 0) return true;
    }
    return false;
  });
  return fails ? verdict : rejected('unproven');
}
