import { t } from '@vscode/l10n';
import type { Usage } from '../agents/reply';
import { addUsage } from '../agents/usage';
import { resolveCommit } from '../git/history';
import { afterOf, beforeOf } from '../git/tree';
import { textsOf } from '../guard/mutants/of-changes';
import { onlyAddsTests } from '../guard/originals/added-tests';
import type { Begun } from '../journal/attempt';
import type { FirstTests } from '../journal/first-tests';
import { statements } from '../prompt/claim';
import { askAgent } from '../run/ask-agent';
import type { Preparation } from '../run/iteration';
import type { Run } from '../run/run';
import { listed } from '../text/list';
import { headBytes, oneLine } from '../text/plain';
import {
  canShowFailures,
  judgeTests,
  lacksTarget,
  mayRunTests,
  namesByCheck,
} from '../verdict/authored-tests';
import { foldProblems } from '../verdict/fold-problems';
import { takeUp } from '../verify/baseline';
import { restoreTests } from '../verify/survey';
import { promptFor, type Task } from '../verify/task';

type Writing = Extract<FirstTests, { state: 'writing' }>;

const TRIES = 2;
const FAILURES_KEPT = 50;

/** Has an author write the story's tests before the worker begins. Each step is noted, so that a crash loses none. */
export const writeTestsFirst: Preparation = async (outer, task, attempt) => {
  const run = { ...outer, checker: outer.checker.at(attempt.iteration) };
  const { journal, workspace } = run;
  let usage: Usage = {};
  let tests = await whereToBegin(run, task);
  if (tests !== workspace.notes.tests) await workspace.note({ tests });
  while (tests?.state === 'writing') {
    if (!tests.answer) {
      const { answer, ...reply } = await askAuthor(run, task, tests, attempt);
      usage = addUsage(usage, reply.usage);
      await workspace.note({ tests: (tests = { ...tests, answer }) });
    }
    await workspace.note({ tests: (tests = await weighAnswer(run, task, tests)) });
    if (tests.state === 'none') journal.inform(t`No tests were written first: ${tests.why}`);
    await takeUp(run, task);
    run.limits.requireBudget();
  }
  return usage;
};

async function whereToBegin(
  { config, journal, workspace, checker }: Run,
  { story, aim }: Task,
): Promise<FirstTests | undefined> {
  const { tests, baseline, attempts, passed } = workspace.notes;
  if (!tests && !config.testsFirst) return undefined;
  const hasWork = (await workspace.candidate()).changes.length > 0;
  if (tests?.state === 'written' && hasWork)
    return (await resolveCommit(workspace.project, tests.ref)) ? tests : undefined;
  // An agent that could not answer at all says nothing about the story.
  if (tests?.state === 'none' && (!tests.wasSilent || hasWork || attempts > 0)) return tests;
  if (!config.testsFirst || passed) return undefined;
  if (tests?.state === 'writing') return tests;
  if (hasWork || story?.kind) return undefined;
  if (!lacksTarget(aim, baseline, checker.tolerated)) {
    journal.inform(
      t`No tests are written first, because a check shows already what this story is to change.`,
    );
    return undefined;
  }
  return canShowFailures(baseline)
    ? { state: 'writing', tries: 0 }
    : { state: 'none', why: t`No verifier could show that they fail.` };
}

async function askAuthor(
  run: Run,
  task: Task,
  { feedback }: Writing,
  attempt: Begun,
): Promise<{ answer: Writing['answer']; usage: Usage }> {
  const prompt = promptFor(run, task, attempt.iteration, { isAuthor: true, feedback });
  const { reply } = await askAgent(run, task, { role: 'tests', prompt, attempt });
  const [untestable] = ['untestable', 'blocked'].flatMap((tag) => statements(reply.message, tag, prompt));
  const answer = {
    untestable: untestable && oneLine(untestable, 500),
    brokeOff: reply.outcome.kind !== 'finished',
  };
  return { answer, usage: reply.usage };
}

/** Runs the checks on what the author has left: that becomes the target, is sent back, or is given up. */
async function weighAnswer(run: Run, task: Task, { tries, answer }: Writing): Promise<FirstTests> {
  const { config, journal, workspace, checker } = run;
  const { baseline } = workspace.notes;
  let candidate = await workspace.candidate();
  if (config.testEdits === 'forbid') candidate = await restoreTests(run, task, candidate);
  const verifiers =
    candidate.changes.length > 0 ? baseline.filter(mayRunTests).map(({ verifier }) => verifier) : [];
  const takeInEdits = workspace.watchChecks(() => checker.run(verifiers, 'confirm', baseline));
  const { results, flaky } = await checker.run(verifiers, 'tests', baseline);
  if (flaky.length > 0) journal.warn(t`Flaky, and not held against any story: ${listed(flaky)}`);
  await takeInEdits();
  candidate = await workspace.candidate();

  const { changes: files } = candidate;
  const authored = {
    files,
    texts: await textsOf(files, candidate),
    onlyAdds: await onlyAddsTests(candidate),
  };
  const judged = judgeTests(authored, baseline, results);
  const shortened = (details: string[]): string[] =>
    details.slice(0, FAILURES_KEPT).map((detail) => headBytes(detail, 1000));
  if ('failures' in judged) {
    const ref = journal.newRef('tests');
    await workspace.keep(ref);
    return {
      state: 'written',
      ref,
      files: afterOf(files),
      failed: namesByCheck(judged.failures),
      failures: shortened(foldProblems(judged.failures)),
      hasAsserted: judged.failures.some((failure) => failure.kind === 'test' && failure.test.ran),
    };
  }
  if (answer?.untestable === undefined && tries + 1 < TRIES) {
    journal.inform(judged.why);
    const logs = results.map(({ log }) => log);
    const feedback = { headline: judged.why, details: shortened(judged.details), logs };
    return { state: 'writing', tries: tries + 1, feedback };
  }
  if (files.length > 0) await workspace.putBack(candidate, beforeOf(files));
  const wasSilent = answer?.brokeOff === true && files.length === 0;
  return { state: 'none', why: answer?.untestable ?? judged.why, wasSilent };
}
