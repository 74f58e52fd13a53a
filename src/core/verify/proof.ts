import { everyTime } from '../config/verifier';
import { beforeOf, pathsOf } from '../git/tree';
import { isTestFile } from '../guard/originals/tests';
import { isUncovered } from '../verdict/evidence';
import { openProblems } from '../verdict/problems';
import type { Stage } from './task';

/** `requireProof`: with the new tests in place and all else as it was, some verifier has to fail. */
export const seekProof: Stage = async (
  { config, workspace, checker },
  { candidate: { changes }, survey, facts },
) => {
  if (!config.requireProof || !isUncovered(facts)) return undefined;
  if (!changes.some(({ path, kind }) => kind !== 'deleted' && isTestFile(path))) return { proof: false };

  const ofChecks = new Set(pathsOf(survey.originals));
  const oldCode = beforeOf(changes.filter(({ path }) => !isTestFile(path) && !ofChecks.has(path)));
  return workspace.withSwapped(oldCode, async () => {
    for (const verifier of everyTime(await checker.verifiersNow())) {
      const result = await checker.runOnce(verifier, 'proof');
      if (openProblems([result], facts.tolerated).length > 0) return { proof: true };
    }
    return { proof: false };
  });
};
