import type { CheckResult } from '../checks/result';
import { verifierLabel } from '../config/verifier';
import { resolveCommit } from '../git/history';
import type { Purpose } from '../journal/events';
import { withCleanCheckout } from '../merge/checkouts';
import { oneLine } from '../text/plain';
import { describeProblem } from '../verdict/describe';
import { allProblems, labelOf, openProblems } from '../verdict/results/problems';
import { testsPassed } from '../verdict/results/test-run';
import { Checker } from '../verify/checker';
import { setUpOnce } from '../verify/run-setup';
import type { Holder } from '../workspace/checkout';
import { Workspace } from '../workspace/workspace';
import { type Finishing, ownPathsIn } from './prepare';
import type { Review } from './review';

const FAILURES_NAMED = 20;

/** What is red in a clean checkout of `commit`, and how many more failures are tolerated because the base has them. */
export async function checkCommit(
  finishing: Finishing,
  holder: Holder,
  commit: string,
): Promise<{ failures: string[]; tolerated: number }> {
  const { home, config, base, verifiers, review } = finishing;
  const results = await check(finishing, holder, commit);
  const all = allProblems(results);
  const isLenient = config.baseline === 'tolerate' && all.length > 0 && base !== undefined;
  const before = isLenient ? await resolveCommit(home, `refs/heads/${base}`) : undefined;
  // A done story's own check is red on the base because the story is not there.
  const own = new Set(review.checks.map(verifierLabel));
  const projects = verifiers.filter((verifier) => !own.has(verifierLabel(verifier)));
  const old =
    before === undefined ? [] : await check({ ...finishing, verifiers: projects }, holder, before, 'base');
  const open = openProblems(results, allProblems(old.filter((result) => hasRun(result, review))));
  return {
    // A story's own check repeats what the project's has found.
    failures: [...new Set(open.map((problem) => oneLine(describeProblem(problem), 300)))].slice(
      0,
      FAILURES_NAMED,
    ),
    tolerated: all.length - open.length,
  };
}

/** A check that cannot run in a clean checkout fails alike on both branches, and tolerating that would check nothing. */
function hasRun(result: CheckResult, { status }: Review): boolean {
  const inRun = status.plan?.stories.flatMap(({ attempts }) => attempts.at(-1)?.checks ?? []) ?? [];
  const hasTests = inRun.some(({ label, counts }) => label === labelOf(result) && counts?.passed);
  return result.state !== 'missing' && (!hasTests || testsPassed(result) > 0);
}

function check(
  finishing: Finishing,
  holder: Holder,
  commit: string,
  purpose: Purpose = 'gate',
): Promise<CheckResult[]> {
  const { config, verifiers } = finishing;
  return withCleanCheckout(finishing, commit, config.copy, async (checkout) => {
    await setUpOnce(config, holder, checkout);
    const workspace = await Workspace.open(checkout, ownPathsIn(checkout, finishing), holder, {
      byProducts: [],
    });
    const checker = new Checker({ verifiers, detecting: false, flaky: [] }, workspace, holder);
    return (await checker.run(verifiers, purpose)).results;
  });
}
