import { t } from '@vscode/l10n';
import type { CheckResult } from '../checks/result';
import type { Verifier } from '../config/config';
import { distinct, everyTime } from '../config/verifier';
import { RalphError } from '../error';
import { pathsOf } from '../git/tree';
import { saveProblems } from '../journal/problems';
import type { Claim } from '../prompt/claim';
import { matcher } from '../text/globs';
import { alteredChecks } from '../verdict/altered';
import { awaitedFailures } from '../verdict/awaited-failures';
import type { Facts, Obstacle } from '../verdict/facts';
import type { Finding } from '../verdict/findings';
import { isWorthPursuing, judge } from '../verdict/judge';
import { problemKey, withOldNames } from '../verdict/results/problems';
import type { Candidate } from '../workspace/candidate';
import { completeBaseline } from './baseline';
import { checkExcuses, runLaterOriginals, runOriginals } from './originals';
import { runWithoutNewTests, seekProof } from './proof';
import type { Examined, Stage } from './stage';
import { restoreTests, type Survey, surveyWork } from './survey';
import type { Task, Verification } from './task';

/** All that is known of a candidate. */
export interface Gathered {
  facts: Facts;
  /** The results on the files as they would be committed. */
  checks: CheckResult[];
  /** The project's verifiers, with those that this work has brought. */
  verifiers: Verifier[];
  /** What the user should know, whatever the verdict. */
  findings: Finding[];
}

const runGate: Stage = async ({ checker }, { task }) =>
  task.gate.length > 0 ? { gate: (await checker.run(task.gate, 'gate')).results } : undefined;

const STAGES: Stage[] = [runOriginals, runWithoutNewTests, seekProof, runGate, runLaterOriginals];

/** How often the tree may move under the checks before the loop gives up. */
const ROUNDS = 8;

/**
 * Runs the checks on the candidate, and then each further stage for as long as nothing speaks against it. If the tree
 * or the branch moves meanwhile, what they said is void: the change is taken in, and it all starts again.
 */
export async function gatherFacts(
  context: Verification,
  task: Task,
  first: Candidate,
  claim: Claim,
  more: Stage[] = [],
): Promise<Gathered> {
  const { config, journal, workspace, checker } = context;
  const obstacle = obstacleTo(task, first, claim);
  if (obstacle) return unchecked(context, task, first, obstacle);
  if (first.userSaved) {
    await workspace.takeUp(task.key);
    await completeBaseline(context, task);
  }

  let candidate =
    config.testEdits === 'forbid' && task.aim.kind !== 'approval'
      ? await restoreTests(context, task, first)
      : first;
  const verifiers = checker.verifiersNow();
  const due = distinct([...everyTime(verifiers), ...task.verify]);
  const stillHolds = workspace.watchChecks(() => checker.run(due, 'confirm', workspace.notes.baseline));
  for (let round = 0; round < ROUNDS; round++) {
    const { results, flaky } = await checker.run(due, 'attempt', workspace.notes.baseline);
    saveProblems(journal.dir, results);
    if (await stillHolds()) {
      candidate = await workspace.candidate(candidate);
      const claimed =
        (claim.promised || claim.testsFirst !== undefined || first.ticked) &&
        isStillThere(context, task, candidate);
      const { runs } = checker;
      const survey = await surveyWork(context, task, candidate, results);
      const testsFirst =
        claim.testsFirst ?? (claimed && task.story?.kind === 'tests' ? task.story.title : undefined);
      const said = { claimed, brokeOff: claim.brokeOff, testsFirst: testsFirst !== undefined };
      const checked = {
        ...factsOf(context, task, candidate),
        ...factsFrom(task, survey, candidate, results),
        ...said,
      };
      const facts = await runStages(context, { task, candidate, survey, facts: checked }, [
        ...STAGES,
        ...more,
      ]);
      if ((checker.runs === runs && more.length === 0) || (await stillHolds())) {
        const findings = findingsOf({ task, candidate, survey, facts }, flaky, { ...claim, testsFirst });
        return { facts, checks: [...results, ...(facts.gate ?? [])], verifiers, findings };
      }
    }
    journal.inform(t`Files changed while the checks ran, so they run again.`);
    await completeBaseline(context, task);
  }
  throw new RalphError(
    'verifier',
    t`The files keep changing while the checks run, so no result holds. The work so far is kept.`,
    t`Stop what changes them, such as a watcher, or start the loop with --worktree.`,
  );
}

async function runStages(context: Verification, soFar: Examined, stages: Stage[]): Promise<Facts> {
  let facts = { ...soFar.facts, ...(await checkExcuses(context, soFar)) };
  const { task, candidate, survey } = soFar;
  const work = { story: task.story, candidate, originals: survey.originals, facts };
  facts = { ...facts, ...(await task.examine?.(context, work)) };
  for (const stage of stages) {
    // Work that is for the user to look at is still held to the originals.
    const goesOn = stage === runOriginals ? isWorthPursuing(facts) : judge(facts).kind === 'accepted';
    if (goesOn) facts = { ...facts, ...(await stage(context, { ...soFar, facts })) };
  }
  return facts;
}

/** Work that the user has taken away is no longer what the agent spoke of. An approval is for all that they were shown. */
function isStillThere(
  { workspace }: Verification,
  { aim }: Task,
  { arrived = [], changes }: Candidate,
): boolean {
  if (aim.kind !== 'approval') return changes.length > 0 || arrived.length === 0;
  const left = new Set([...pathsOf(changes), ...(workspace.memory.generated ?? [])]);
  return arrived.every((file) => left.has(file));
}

function obstacleTo(task: Task, { obstacle, junk }: Candidate, { blocked }: Claim): Obstacle | undefined {
  if (blocked !== undefined) return { code: 'blocked', details: [blocked] };
  return obstacle ?? (task.commitFor && junk.length > 0 ? { code: 'junk', details: junk } : undefined);
}

function unchecked(context: Verification, task: Task, candidate: Candidate, obstacle: Obstacle): Gathered {
  const facts = { ...factsOf(context, task, candidate), obstacle };
  return { facts, checks: [], verifiers: context.checker.verifiers, findings: findingsIn(candidate) };
}

function factsOf(
  { config, workspace, checker }: Verification,
  { aim }: Task,
  { changes, uncommittable }: Candidate,
): Facts {
  const { baseline, explanation } = workspace.notes;
  const { tolerated } = checker;
  return {
    aim,
    baseline,
    tolerated,
    changes,
    uncommittable,
    suppressed: [],
    checks: [],
    claimed: false,
    explained: explanation !== undefined,
    explanation,
    requireProof: config.requireProof,
  };
}

/** Problems go by their files' old names, so to the verdict a renamed file is a modified one. */
function factsFrom(
  { story }: Task,
  survey: Survey,
  { changes }: Candidate,
  results: CheckResult[],
): Partial<Facts> {
  const { renames, suppressions, editedTests, editedOwnCheck, foundNewCase, onlyAddsTests } = survey;
  const isPermitted = matcher(story?.mayChange ?? []);
  return {
    changes: changes.map((one) => (renames.has(one.path) ? { ...one, kind: 'modified' } : one)),
    suppressed: suppressions.files
      .filter((file) => !isPermitted(file))
      .map((file) => [...renames].find(([, to]) => to === file)?.[0] ?? file),
    checks: withOldNames(results, renames),
    editedTests,
    editedOwnCheck,
    foundNewCase,
    onlyAddsTests,
    changedChecks: survey.originals.length > 0,
  };
}

/** What the user should know of a candidate before anything has been run. */
export function findingsIn({
  uncommittable,
  findings,
}: Pick<Candidate, 'uncommittable' | 'findings'>): Finding[] {
  return [
    ...(uncommittable.length > 0 ? [{ kind: 'uncommittable' as const, files: uncommittable }] : []),
    ...findings,
  ];
}

function findingsOf({ candidate, survey, facts }: Examined, flaky: string[], claim: Claim): Finding[] {
  const why = facts.explanation ?? (facts.permitted ? t`The story may change them.` : undefined);
  const awaited = awaitedFailures(facts).slice(0, 1000).map(problemKey);
  const { files, nonNull } = survey.suppressions;
  const found: (Finding | false)[] = [
    why !== undefined &&
      (survey.originals.length > 0 || alteredChecks(facts).length > 0) && {
        kind: 'tests-changed',
        why,
        files: pathsOf(survey.originals),
        ...(facts.explanation !== claim.testsChanged && { isEarlier: true }),
      },
    awaited.length > 0 && { kind: 'tests-first', why: claim.testsFirst ?? '', awaited },
    ...survey.sound.map(({ path, change }): Finding => ({ kind: 'settings', change, files: [path] })),
    files.length > 0 && { kind: 'suppressions', files },
    nonNull > 0 && { kind: 'non-null', count: nonNull },
    candidate.userFiles.length > 0 && { kind: 'user-files', files: candidate.userFiles },
    flaky.length > 0 && { kind: 'flaky', tests: flaky },
  ];
  return [...found.filter((finding) => finding !== false), ...findingsIn(candidate)];
}
