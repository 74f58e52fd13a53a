import { t } from '@vscode/l10n';
import type { CheckResult } from '../checks/result';
import { isTestFile } from '../guard/originals/tests';
import { describeGone, describeProblem } from './describe';
import { comparisonOf, type Facts } from './facts';
import { labelOf, pairUp, type Problem } from './results/problems';
import { withOldNumbers } from './results/renumbered';
import { namesPassingTests, standsForFile, testNames, testsPassed, testsRun } from './results/test-run';
import { newProblems } from './results/worse';

/** What the checks held before and hold no longer, because the agent changed them. It may explain that. */
export function alteredChecks(facts: Facts): string[] {
  const testsEdited = facts.changes.some((change) => change.kind !== 'added' && isTestFile(change.path));
  const lost = pairUp(facts.baseline, facts.checks).flatMap(({ before, after }) =>
    lostTests(before, after, testsEdited),
  );
  return [...new Set([...lost, ...lostOfAuthor(facts), ...brokenWithOriginals(facts)])];
}

/** The tests that were written first are to be committed with the story. */
function lostOfAuthor({ authored, changes, checks }: Facts): string[] {
  if (!authored?.asWritten) return [];
  const kept = new Set(changes.map(({ path }) => path));
  return [
    ...authored.files.flatMap(({ path }) => (kept.has(path) ? [] : [describeGone(path)])),
    ...pairUp(authored.asWritten, checks).flatMap(({ before, after }) => lostTests(before, after, false)),
  ];
}

/** What held before, and does not hold with the originals. */
function brokenWithOriginals(facts: Facts): string[] {
  const pairs = pairUp(facts.baseline, facts.originals ?? []);
  const failures = pairs.flatMap(({ before, after }) => {
    const passed = testNames(before, 'passed');
    // The agent's new tests may need its new settings.
    const isNewTest = (problem: Problem): boolean =>
      problem.kind === 'test' && namesPassingTests(before) && !passed.has(problem.test.name);
    return newProblems(before, after, comparisonOf(facts)).filter((problem) => !isNewTest(problem));
  });
  if (failures.length > 0) return failures.map(describeProblem);
  return pairs.flatMap(({ before, after }) => lostTests(before, after, false));
}

/** The signs that tests which ran in `before` no longer do. */
function lostTests(before: CheckResult, after: CheckResult, testsEdited: boolean): string[] {
  const [ran, runs] = [testsRun(before) ?? 0, testsRun(after) ?? 0];
  const [passed, pass] = [testsPassed(before), testsPassed(after)];
  if (runs < ran || pass < passed) {
    return [
      ...goneByName(before, after),
      t`${labelOf(after)} runs ${runs} tests, of which ${pass} pass. Before, it ran ${ran} and ${passed} passed.`,
    ];
  }
  // Names that differ though no test was edited are generated ones.
  if (!testsEdited) return [];
  if (namesPassingTests(after)) return goneByName(before, after);
  const skipsMore = before.counts && after.counts && after.counts.skipped > before.counts.skipped;
  return skipsMore ? [t`${labelOf(after)} skips more tests than before.`] : [];
}

function goneByName(before: CheckResult, result: CheckResult): string[] {
  const after = withOldNumbers(before, result);
  const running = new Set([...testNames(after, 'passed'), ...testNames(after, 'failed')]);
  return before.tests
    .filter((test) => test.status === 'passed' && !running.has(test.name) && !standsForFile(test))
    .map((test) => describeGone(test.name));
}
