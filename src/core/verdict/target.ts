import type { CheckResult } from '../checks/result';
import { allProblems, findResult, labelOf, openProblems, type Problem, problemKey } from './results/problems';
import { unsolved } from './results/solved';
import { namedBy, speaksOfWarnings } from './title';

/** What a piece of work is for: one story, green verifiers, or only to do no harm, on the user's word. */
export type Aim =
  | {
      kind: 'story';
      title: string;
      /** The labels of its own verifiers. */
      verify: string[];
      /** The labels of the verifiers of the other open stories. */
      shared?: string[];
      /** It may ask for no change. */
      isCheckpoint?: boolean;
      othersOpen?: boolean;
      /** The keys of the failures that an earlier story has left for a later one. */
      awaited?: string[];
    }
  | { kind: 'green'; needsClaim: boolean; /** The failures are the very thing to solve. */ isFix?: boolean }
  | { kind: 'approval' };

/** The problems that the work has to solve. */
export interface Target {
  source: 'verify' | 'title' | 'all';
  problems: Problem[];
  /** Whether a problem that shows later is the target's too. */
  covers: (problem: Problem) => boolean;
}

export const warningsCount = (aim: Aim): boolean => aim.kind === 'story' && speaksOfWarnings(aim.title);

export function targetOf(aim: Aim, baseline: CheckResult[], tolerated: Problem[]): Target | undefined {
  if (aim.kind === 'approval') return undefined;
  if (aim.kind === 'green')
    return { source: 'all', problems: openProblems(baseline, tolerated), covers: () => false };

  const red = baseline.filter((result) => result.state !== 'green' && aim.verify.includes(labelOf(result)));
  const all = allProblems(baseline, warningsCount(aim));
  const covers = namedBy(aim.title, all);
  const problems = all.filter(covers);
  // Stories that share a verifier each take the problems that they name. The last one has to turn it green.
  const hasOwnPart = (result: CheckResult): boolean =>
    aim.shared?.includes(labelOf(result)) === true && problems.some(({ check }) => check === labelOf(result));
  if (!red.every(hasOwnPart)) {
    const labels = red.map(labelOf);
    return {
      source: 'verify',
      problems: allProblems(red),
      covers: (problem) => labels.includes(problem.check),
    };
  }
  return problems.length > 0 ? { source: 'title', problems, covers } : undefined;
}

/** Whether all that is red are failing tests which an earlier story left, and which may be meant for a later one. */
export const canWait = (aim: Aim, open: Problem[]): boolean =>
  aim.kind === 'story' &&
  aim.othersOpen === true &&
  open.every((problem) => aim.awaited?.includes(problemKey(problem)));

/** What `results` still show of the target, or else what they do not show to be solved. */
export function unmet(target: Target, aim: Aim, baseline: CheckResult[], results: CheckResult[]): Problem[] {
  const warnings = target.source === 'title' && warningsCount(aim);
  const showing = allProblems(results, warnings).filter(target.covers);
  if (showing.length > 0) return showing;
  const checked = target.problems.filter((problem) => findResult(results, problem.check));
  return unsolved(checked, baseline, results, warnings);
}
