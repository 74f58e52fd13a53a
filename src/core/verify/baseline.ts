import { t } from '@vscode/l10n';
import type { CheckResult } from '../checks/result';
import type { Verifier } from '../config/config';
import { distinct, everyTime, finalOnly, verifierLabel } from '../config/verifier';
import { pathsOf } from '../git/tree';
import { saveProblems } from '../journal/problems';
import { listed } from '../text/list';
import { oneLine } from '../text/plain';
import { describeProblem } from '../verdict/describe';
import {
  allProblems,
  countProblems,
  countWarnings,
  findResult,
  labelOf,
  resultsOf,
} from '../verdict/results/problems';
import { testsRun } from '../verdict/results/test-run';
import type { Task, Verification } from './task';

const TOLERATED_NAMED = 200;

/** Goes on with the task's unfinished work, or begins it. Either way it comes with a baseline that is up to date. */
export async function takeUp(context: Verification, task: Task): Promise<void> {
  const { journal, workspace, checker } = context;
  const edited = await workspace.takeUp(task.key);
  if (!checker.memory.tolerated) {
    const files = pathsOf((await workspace.candidate()).changes);
    // Without work to lose, a new run measures afresh: the user may have installed what was missing.
    if (files.length === 0) await workspace.note({ baseline: [] });
    else journal.inform(t`Going on with the agent's unfinished work: ${listed(files)}`);
    if (task.story && edited.length > 0) {
      journal.warn(
        t`Edited since the last run: ${listed(edited)}. Those edits go with the agent's work: into its commit, or out of the files and into its ref if the story is parked.`,
      );
    }
  }
  const measured = await completeBaseline(context, task);
  for (const result of workspace.notes.attempts === 0 ? resultsOf(task.verify, measured) : []) {
    const awaitsTests = context.config.testsFirst && testsRun(result) === 0;
    if (result.state === 'green' && !awaitsTests)
      journal.warn(t`${labelOf(result)} is green before any work, so it proves nothing. It must stay green.`);
  }
}

/** Measures what the baseline lacks, and returns that. The user's edits may have voided all of it. */
export async function completeBaseline(context: Verification, task: Task): Promise<CheckResult[]> {
  const { workspace } = context;
  const checker = context.checker.at(undefined);
  const project = everyTime(checker.verifiers);
  const wanted = distinct([...project, ...task.verify]);
  const known = resultsOf(wanted, workspace.notes.baseline);
  const lacking = wanted.filter((verifier) => !findResult(known, verifierLabel(verifier)));
  const measured = await measure(
    { ...context, checker },
    lacking,
    task.story ? undefined : (task.words ?? ''),
  );
  const baseline = resultsOf(wanted, [...known, ...measured]);
  if (measured.length > 0 || known.length < workspace.notes.baseline.length)
    await workspace.note({ baseline });
  await declareBaseline(context, resultsOf(project, baseline));
  if (measured.length > 0) await workspace.takeUp(task.key);
  if (workspace.notes.baseline.length < wanted.length) return completeBaseline(context, task);
  await workspace.noteBaseline(resultsOf(project, baseline));
  return measured;
}

/** Measures the project's verifiers where no work has been taken up, unless that has been done. */
export async function measureProject(context: Verification): Promise<void> {
  const { workspace, checker } = context;
  if (workspace.memory.verified) return;
  const results = await measure(context, everyTime(checker.verifiers));
  await workspace.noteBaseline(results);
  await declareBaseline(context, results);
}

/** `words` are the user's, in a loop that has no stories. */
function measure(
  { config, workspace, checker }: Verification,
  verifiers: Verifier[],
  words?: string,
): Promise<CheckResult[]> {
  if (checker.memory.tolerated) return checker.measure(verifiers);
  const open =
    words === undefined ? workspace.own.readPlan().stories.filter(({ done }) => !done) : [{ title: words }];
  return checker.measureFirst(verifiers, config.setup, open);
}

/** Records the run's first baseline, and settles what is tolerated. */
async function declareBaseline(
  { config, journal, checker }: Verification,
  results: CheckResult[],
): Promise<void> {
  if (checker.memory.tolerated) return;
  const all =
    config.baseline === 'tolerate'
      ? [...results, ...(await checker.measure(finalOnly(checker.verifiers)))]
      : [];
  checker.learn({ tolerated: allProblems(all.filter(({ state }) => state !== 'missing')) });
  // The work may be to install it, so this is no reason to refuse.
  for (const result of results.filter(({ state }) => state === 'missing')) {
    const cause = t`"${oneLine(labelOf(result))}" could not start: ${oneLine(result.tail, 300)}`;
    journal.warn(`${cause}\n${t`Unless the agent can mend that, cancel the loop: no work can pass.`}`);
  }
  saveProblems(journal.dir, results);
  journal.record({
    type: 'baseline',
    problems: countProblems(results),
    warnings: countWarnings(results),
    tolerated: checker.tolerated
      .slice(0, TOLERATED_NAMED)
      .map((problem) => oneLine(describeProblem(problem))),
  });
}
