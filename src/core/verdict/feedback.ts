import type { CheckResult } from '../checks/result';
import type { Feedback } from '../prompt/build';
import { bullets } from '../prompt/fit';
import { inEnglish } from '../text/language';
import { headBytes } from '../text/plain';
import { describeProblem } from './describe';
import type { Finding } from './findings';
import { foldProblems } from './fold-problems';
import { describeReason, type Reason } from './reasons';
import { allProblems, isUnreadable, labelOf, type Problem, problemsOf } from './results/problems';
import type { Verdict } from './verdict';

const DETAILS_KEPT = 300;
const FINISH_OR_CONFIRM =
  'The checks pass on the work that is in the files. Finish what is left of it, or confirm that it is complete.';

/** What the next attempt is told about this one. `reruns` are the results with the originals, and of the gate. */
export function feedbackOn(
  reason: Reason,
  checks: CheckResult[],
  findings: Finding[] = [],
  reruns: CheckResult[] = [],
): Feedback {
  const said = new Set(reason.details);
  const isAtIssue = (problem: Problem): boolean => said.has(describeProblem(problem));
  // What is red for another reason, such as another story's failure, would only lead the agent astray.
  const red = checks.filter((result) => problemsOf(result).some(isAtIssue));
  // Output from which no problem could be read is all that there is to go on.
  const shown = red.some(isUnreadable)
    ? red.filter(isUnreadable)
    : red.filter((result) => problemsOf(result).every(isAtIssue));
  const problems = allProblems([...reruns, ...checks]).filter(isAtIssue);
  const described = new Set(problems.map(describeProblem));
  const details = [...[...said].filter((detail) => !described.has(detail)), ...foldProblems(problems)];
  return {
    headline: describeReason(reason.code),
    details: [
      ...findings.flatMap(noteOn),
      ...(reason.code === 'no-claim' && checks.length > 0 ? [FINISH_OR_CONFIRM] : []),
      ...details.slice(0, DETAILS_KEPT).map((detail) => headBytes(detail, 4000)),
    ],
    output: shown.map((result) => `$ ${labelOf(result)}\n${result.tail}`).join('\n\n') || undefined,
    logs: red.map((result) => result.log),
  };
}

/** What the next attempt must know that no check says. */
function noteOn(finding: Finding): string[] {
  const note = (words: string, files: string[] = []): string[] =>
    files.length > 0 ? [`${words}: ${files.slice(0, 50).join(', ')}`] : [];
  switch (finding.kind) {
    case 'suppressions':
      return note('Remove the suppressions that you added to', finding.files);
    case 'uncommittable':
      return note(
        'No commit will hold your changes here, because git ignores them or they are in another repository',
        finding.files,
      );
    case 'put-back':
      return [
        ...note('Your changes to these files were undone', finding.files),
        ...note(
          "These hold the user's uncommitted work. You may edit them, but not delete them or return them to the committed version. If nothing else would do, say that you are blocked",
          finding.discarded,
        ),
      ];
    default:
      return [];
  }
}

/** A user's note on a retry mostly answers what the last attempt ran into, which a fresh agent does not know. */
export function describeEarlier(last?: { verdict: Verdict; ref: string }): string | undefined {
  if (!last || last.verdict.kind === 'accepted') return undefined;
  const { code, details } = last.verdict.reason;
  return [
    `Its work is not in the files. To see it: git show ${last.ref}`,
    inEnglish(describeReason(code)),
    bullets(details.map(inEnglish)),
  ].join('\n\n');
}
