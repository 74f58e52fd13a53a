import { t } from '@vscode/l10n';
import type { CheckResult } from '../checks/result';
import type { Verifier } from '../config/config';
import { distinct, everyTime } from '../config/verifier';
import { RalphError } from '../error';
import { pathsOf } from '../git/tree';
import type { Finding } from '../journal/events';
import { saveProblems } from '../journal/problems';
import type { Claim } from '../prompt/claim';
import { alteredChecks } from '../verdict/altered';
import type { Facts, Obstacle } from '../verdict/facts';
import { isWorthPursuing, judge } from '../verdict/judge';
import { withOldNames } from '../verdict/problems';
import type { Candidate } from '../workspace/candidate';
import { completeBaseline } from './baseline';
import { runLaterOriginals, runOriginals } from './originals';
import { seekProof } from './proof';
import { restoreTests, type Survey, surveyWork } from './survey';
import type { Examined, Stage, Task, Verification } from './task';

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

const STAGES: Stage[] = [runOriginals, seekProof, runGate, runLaterOriginals];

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

  let candidate =
    config.testEdits === 'forbid' && task.aim.kind !== 'approval'
      ? await restoreTests(context, task, first)
      : first;
  const verifiers = await checker.verifiersNow();
  const due = distinct([...everyTime(verifiers), ...task.verify]);
  const stillHolds = workspace.watchChecks(() => checker.run(due, 'confirm', workspace.notes.baseline));
  for (let round = 0; round < ROUNDS; round++) {
    const { results, flaky } = await checker.run(due, 'attempt', workspace.notes.baseline);
    saveProblems(journal.dir, results);
    if (await stillHolds()) {
      candidate = await workspace.candidate(candidate);
      // Work that the user has taken away is no longer what the agent spoke of.
      const claimed =
        (claim.promised || first.ticked) && (candidate.changes.length > 0 || first.changes.length === 0);
      const survey = await surveyWork(context, task, candidate);
      const checked = {
        ...factsOf(context, task, candidate),
        ...factsFrom(survey, candidate, results),
        claimed,
      };
      const facts = await runStages(context, { task, candidate, survey, facts: checked }, [
        ...STAGES,
        ...more,
      ]);
      if (facts === checked || (await stillHolds())) {
        const findings = findingsOf(workspace.notes.explanation, { task, candidate, survey, facts }, flaky);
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
  let { facts } = soFar;
  for (const stage of stages) {
    const news = (stage === runOriginals ? isWorthPursuing(facts) : judge(facts).kind === 'accepted')
      ? await stage(context, { ...soFar, facts })
      : undefined;
    if (news) facts = { ...facts, ...news };
  }
  return facts;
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
  { workspace, checker }: Verification,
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
  };
}

/** Problems go by their files' old names, so to the verdict a renamed file is a modified one. */
function factsFrom(survey: Survey, { changes }: Candidate, results: CheckResult[]): Partial<Facts> {
  const { renames, suppressions, editedTests, editedOwnCheck, foundNewCase } = survey;
  return {
    changes: changes.map((one) => (renames.has(one.path) ? { ...one, kind: 'modified' } : one)),
    suppressed: suppressions.files.map((file) => [...renames].find(([, to]) => to === file)?.[0] ?? file),
    checks: withOldNames(results, renames),
    editedTests,
    editedOwnCheck,
    foundNewCase,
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

function findingsOf(
  why: string | undefined,
  { candidate, survey, facts }: Examined,
  flaky: string[],
): Finding[] {
  const { files, nonNull } = survey.suppressions;
  const found: (Finding | false)[] = [
    why !== undefined &&
      (survey.originals.length > 0 || alteredChecks(facts).length > 0) && {
        kind: 'tests-changed',
        why,
        files: pathsOf(survey.originals),
      },
    files.length > 0 && { kind: 'suppressions', files },
    nonNull > 0 && { kind: 'non-null', count: nonNull },
    candidate.userFiles.length > 0 && { kind: 'user-files', files: candidate.userFiles },
    flaky.length > 0 && { kind: 'flaky', tests: flaky },
  ];
  return [...found.filter((finding) => finding !== false), ...findingsIn(candidate)];
}
