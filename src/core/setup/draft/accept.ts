import { t } from '@vscode/l10n';
import type { CheckResult } from '../../checks/result';
import { distinct, verifierLabel } from '../../config/verifier';
import { findRepository, projectAt } from '../../git/project';
import { liveOwners } from '../../journal/lock';
import { GOAL_FILE } from '../../plan/own-paths';
import type { Story } from '../../plan/plan';
import { toFailure } from '../../text/failure';
import { oneLine } from '../../text/plain';
import { testsRun } from '../../verdict/results/test-run';
import type { Finding } from '../doctor/finding';
import { timeLimitFault, type Trial, tryVerifier } from '../trial';
import { saveGoal, savePlan } from '../user-edits';
import { type Draft, draftOf } from './draft';
import { isNewProject, makeFirstCommit } from './first-commit';

/** The user is waiting, and a check that takes longer has at least started. */
const TRIAL_SECONDS = 120;

/** Saves the stories and their goal, and makes a repository of an empty folder. It says what it did beyond the plan. */
export async function acceptDraft(root: string, draft: Draft): Promise<Finding[]> {
  const { file } = draft.plan;
  // The plan on disk may have changed since the drafting.
  savePlan(root, draftOf(file, draft.added).plan);

  const findings: Finding[] = [];
  if (draft.goal !== undefined) {
    saveGoal(root, file, draft.goal);
    findings.push({ topic: t`Goal`, state: 'ok', text: t`It is kept in ${GOAL_FILE}.` });
  }
  if (await isNewProject(root)) findings.push(await startRepository(root, file));
  return findings;
}

async function startRepository(root: string, planFile: string): Promise<Finding> {
  try {
    const { branch } = await makeFirstCommit(root, planFile);
    return { topic: 'Git', state: 'ok', text: t`The plan and AGENTS.md are the first commit on ${branch}.` };
  } catch (error) {
    const remedy = t`The plan is saved. Make the first commit yourself.`;
    return { topic: 'Git', state: 'warning', text: toFailure(error).message, remedy };
  }
}

/** Runs each story's own checks once. Only one that is red today can prove its story. Aborting ends it early. */
export async function* tryDraftedChecks(stories: readonly Story[], trial: Trial): AsyncIterable<Finding> {
  const { root, signal } = trial;
  const verifiers = distinct(stories.flatMap(({ verify }) => verify));
  const repository = findRepository(root);
  if (verifiers.length > 0 && repository && liveOwners(projectAt(repository, root).treeStore).length > 0) {
    const text = t`The verifiers were not run, because that would disturb the loop that is running here.`;
    yield { topic: t`Verifier`, state: 'warning', text };
    return;
  }
  for (const verifier of verifiers) {
    const bounded = 'absent' in verifier ? verifier : { timeoutSeconds: TRIAL_SECONDS, ...verifier };
    const result = await tryVerifier(bounded, trial);
    if (signal?.aborted) return;
    const label = verifierLabel(verifier);
    const owners = stories.filter(({ verify }) => verify.some((own) => verifierLabel(own) === label));
    yield {
      topic: oneLine(owners.map(({ id }) => id).join(', ')),
      ...assess(oneLine(label), result, trial.config.testsFirst),
    };
  }
}

function assess(label: string, result: CheckResult, testsFirst: boolean): Omit<Finding, 'topic'> {
  if (result.state !== 'timed-out' && testsRun(result) === 0) {
    const remedy = testsFirst
      ? t`They will be written first.`
      : t`The agent will write them with the work, so they cannot prove it.`;
    return { state: 'ok', text: t`"${label}" finds no tests yet.`, remedy };
  }
  switch (result.state) {
    case 'red':
      return {
        state: 'ok',
        text: t`"${label}" is red, as it should be before the work.`,
        ...(testsFirst && { remedy: t`It is the story's proof, so no tests will be written first.` }),
      };
    case 'green':
      return {
        state: 'warning',
        text: t`"${label}" is already green, so it cannot prove the story.`,
        remedy: t`Give the story a "verify" that fails today, or remove the story if it is done.`,
      };
    case 'missing':
      return {
        state: 'warning',
        text: t`"${label}" cannot start: ${oneLine(result.cause ?? result.tail, 300)}`,
        remedy: t`Correct it in the plan, unless a story adds what it lacks.`,
      };
    case 'timed-out': {
      const { message, remedy } = timeLimitFault(result);
      return { state: 'warning', text: message, remedy };
    }
  }
}
