import { t } from '@vscode/l10n';
import type { CheckResult } from '../../checks/result';
import type { Verifier } from '../../config/config';
import { distinct, verifierLabel } from '../../config/verifier';
import { GOAL_FILE } from '../../plan/own-paths';
import type { Story } from '../../plan/plan';
import { toFailure } from '../../text/failure';
import { oneLine } from '../../text/plain';
import { resultsOf } from '../../verdict/results/problems';
import { testsRun } from '../../verdict/results/test-run';
import { type Finding, ok, warning } from '../doctor/finding';
import { type Trial, tryVerifier, verifierFault, whyNoTrial } from '../trial';
import { saveGoal, savePlan } from '../user-edits';
import { type Draft, draftOf } from './draft';
import { isNewProject, makeFirstCommit } from './first-commit';

/** The user is waiting, and a check that takes longer has at least started. */
const TRIAL_SECONDS = 120;

/** Commands that are alike up to a final filter need one build between them. */
const FILTERED_DOTNET_TEST = /^(dotnet test\b[^&|;]*?) --filter[ =](?:"[^"]*"|'[^']*'|[^\s&|;]+)$/;

/** Saves the stories and their goal, and makes a repository of an empty folder. It says what it did beyond the plan. */
export async function acceptDraft(root: string, draft: Draft): Promise<Finding[]> {
  const { file } = draft.plan;
  // The plan on disk may have changed since the drafting.
  savePlan(root, draftOf(file, draft.added).plan);

  const findings: Finding[] = [];
  if (draft.goal !== undefined) {
    saveGoal(root, file, draft.goal);
    findings.push(ok(t`Goal`, t`It is kept in ${GOAL_FILE}.`));
  }
  if (await isNewProject(root)) findings.push(await startRepository(root, file));
  return findings;
}

async function startRepository(root: string, planFile: string): Promise<Finding> {
  try {
    const branch = await makeFirstCommit(root, planFile);
    return ok('Git', t`The plan and AGENTS.md are the first commit on ${branch}.`);
  } catch (error) {
    return warning('Git', toFailure(error).message, t`The plan is saved. Make the first commit yourself.`);
  }
}

/** Runs each story's own checks once. Only one that is red today can prove its story. Aborting ends it early. */
export async function* tryDraftedChecks(
  stories: readonly Story[],
  trial: Trial,
): AsyncGenerator<Finding, void, void> {
  const verifiers = distinct(stories.flatMap(({ verify }) => verify));
  const obstacle = verifiers.length > 0 && whyNoTrial(trial.root);
  if (obstacle) return yield warning(t`Verifier`, obstacle);
  const built = new Set<string>();
  const results: CheckResult[] = [];
  for (const verifier of verifiers) {
    const build = 'run' in verifier ? FILTERED_DOTNET_TEST.exec(verifier.run)?.[1] : undefined;
    const result = await tryVerifier(forTrial(verifier, build !== undefined && built.has(build)), trial);
    if (trial.signal?.aborted) return;
    if (build !== undefined && testsRun(result) !== undefined) built.add(build);
    const label = verifierLabel(verifier);
    const owners = stories.filter(({ verify }) => verify.some((own) => verifierLabel(own) === label));
    results.push({ ...result, verifier });
    yield assess(idsOf(owners), { ...result, verifier }, trial.config.testsFirst);
  }
  const untested = trial.config.testsFirst ? stories.filter((story) => hasTarget(story, results)) : [];
  if (untested.length > 0)
    yield ok(
      idsOf(untested),
      t`No tests are written first, because a check shows already what this story is to change.`,
    );
}

const idsOf = (stories: Story[]): string => oneLine(stories.map(({ id }) => id).join(', '));

function hasTarget({ verify }: Story, results: CheckResult[]): boolean {
  const red = resultsOf(verify, results).filter(({ state }) => state !== 'green');
  return red.length > 0 && red.every((result) => testsRun(result) !== 0);
}

function forTrial(verifier: Verifier, isBuilt: boolean): Verifier {
  if ('absent' in verifier) return verifier;
  const bounded = { timeoutSeconds: TRIAL_SECONDS, ...verifier };
  return isBuilt && 'run' in bounded
    ? { ...bounded, run: bounded.run.replace('test', 'test --no-build') }
    : bounded;
}

function assess(topic: string, result: CheckResult, testsFirst: boolean): Finding {
  const label = oneLine(verifierLabel(result.verifier));
  const overrun = result.state === 'timed-out' && verifierFault(result);
  if (overrun) return warning(topic, overrun.message, overrun.remedy);
  if (testsRun(result) === 0) {
    const remedy = testsFirst
      ? t`They will be written first.`
      : t`The agent will write them with the work, so they cannot prove it.`;
    return ok(topic, t`"${label}" finds no tests yet.`, remedy);
  }
  if (result.state === 'red') return ok(topic, t`"${label}" is red, as it should be before the work.`);
  if (result.state === 'green') {
    const remedy = t`Give the story a "verify" that fails today, or remove the story if it is done.`;
    return warning(topic, t`"${label}" is already green, so it cannot prove the story.`, remedy);
  }
  const text = t`"${label}" cannot start: ${oneLine(result.cause ?? result.tail, 300)}`;
  return warning(topic, text, t`Correct it in the plan, unless a story adds what it lacks.`);
}
