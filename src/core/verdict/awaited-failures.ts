import { comparisonOf, type Facts } from './facts';
import { failingTests, pairUp, type Problem } from './results/problems';
import { hasRunTests, standsForFile, testNames, testsPassed } from './results/test-run';
import { newProblems } from './results/worse';

// A story may end with tests that fail, for a later story to make them pass.

/** The new failures, if the agent says that they are the work, and they are all of it. */
export function awaitedFailures(facts: Facts): Problem[] {
  const { aim, baseline, checks, testsFirst, onlyAddsTests } = facts;
  if (!testsFirst || !onlyAddsTests || aim.kind !== 'story' || !aim.othersOpen) return [];
  const pairs = pairUp(baseline, checks);
  const harms = pairs.some(({ before, after }) => {
    const passed = testNames(before, 'passed');
    // Tests that do not compile or load yet keep others from running.
    const isFewer =
      hasRunTests(after) &&
      !failingTests(after).some(standsForFile) &&
      testsPassed(after) < testsPassed(before);
    return after.state === 'timed-out' || isFewer || failingTests(after).some(({ name }) => passed.has(name));
  });
  return harms ? [] : pairs.flatMap(({ before, after }) => newProblems(before, after, comparisonOf(facts)));
}
