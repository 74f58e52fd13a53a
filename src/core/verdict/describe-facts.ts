import { t } from '@vscode/l10n';
import { onlyInspects } from '../guard/originals/inspection';
import { oneLine } from '../text/plain';
import { alteredChecks } from './altered';
import { awaitedFailures } from './awaited-failures';
import { makesNoDifference } from './changed-checks';
import { describeEvidence } from './describe';
import { writtenByAgent } from './evidence';
import type { Facts } from './facts';
import { maskedProblems } from './hidden';
import { runOfOwnTests } from './own-tests';
import { findResult, labelOf, pairUp, type Problem } from './results/problems';
import { solvedIn } from './results/solved';
import { testsRun } from './results/test-run';
import { type Aim, targetOf, warningsCount } from './target';

/** What the checks have shown of accepted work, as sentences. */
export function describeFacts(facts: Facts): string[] {
  const { authored, untestable, checks } = facts;
  const havePassed = authored && awaitedFailures(facts).length === 0 && runOfOwnTests(facts)?.count;
  const sentences = [
    ...(havePassed ? [t`The tests that were written first failed, and now pass.`] : []),
    ...describeSolved(facts),
    ...describeOwnTests(facts),
    ...describeChanged(facts),
  ];
  if (sentences.length === 0)
    sentences.push(checks.length === 0 ? t`No check covers this.` : describeEvidence('claimed'));
  return untestable === undefined ? sentences : [...sentences, t`No tests were written first: ${untestable}`];
}

function describeSolved(facts: Facts): string[] {
  const { aim, baseline, checks, originals = [] } = facts;
  const target = targetOf(aim, baseline, facts.tolerated);
  const wrote = target ? writtenByAgent(facts, target) : [];
  // What the checks as they were still show has only been hidden.
  const results = checks.map((result) =>
    makesNoDifference([result], originals) ? result : (findResult(originals, labelOf(result)) ?? result),
  );
  const solved = pairUp(baseline, results).flatMap(({ before, after }) =>
    wrote.includes(labelOf(before)) ? [] : solvedIn(before, after, warningsCount(aim)),
  );
  const passing = solved.filter((problem) => problem.kind === 'test');
  // To the checks, each text that a page must show is a test.
  const pageOf = ({ check }: Problem): string[] => {
    const verifier = findResult(checks, check)?.verifier;
    return verifier && 'page' in verifier ? [verifier.page] : [];
  };
  const tests = new Set(passing.flatMap((problem) => (pageOf(problem).length > 0 ? [] : [problem.test.name])))
    .size;
  const turned = [...new Set(solved.flatMap(({ kind, check }) => (kind === 'output' ? check : [])))];
  const diagnostics = solved.filter(({ kind }) => kind === 'diagnostic').length;
  return [
    ...(tests === 0
      ? []
      : [tests === 1 ? t`1 test that failed now passes.` : t`${tests} tests that failed now pass.`]),
    ...[...new Set(passing.flatMap(pageOf))].map((page) => t`${page} now shows text that it lacked.`),
    ...(diagnostics === 0
      ? []
      : [
          diagnostics === 1
            ? t`1 problem that a check reported is gone.`
            : t`${diagnostics} problems that a check reported are gone.`,
        ]),
    ...describeTurned(aim, turned),
    ...(turned.length > 0 && turned.every((run) => onlyInspects({ run }))
      ? [t`That is only a look at files: it runs no code.`]
      : []),
  ];
}

/** A story's checks may be many, and whole programs of which the start says nothing. */
function describeTurned(aim: Aim, checks: string[]): string[] {
  const named = (check: string): string => t`${`\`${oneLine(check, 100)}\``} was red, and is green.`;
  const own = checks.filter((check) => aim.kind === 'story' && aim.verify.includes(check));
  if (own.length < 2 && own.every((check) => check.length <= 100)) return checks.map(named);
  return [
    own.length === 1
      ? t`The story's own check was red, and is green.`
      : t`${own.length} of the story's own checks were red, and are green.`,
    ...checks.filter((check) => !own.includes(check)).map(named),
  ];
}

function describeOwnTests(facts: Facts): string[] {
  const awaited = awaitedFailures(facts).length;
  if (awaited > 0) return [t`New tests that fail, for a later story to make pass: ${awaited}`];
  const { shown, unnoticed } = facts.proof ?? {};
  const count = facts.proof ? countAdded(facts) : 0;
  const isOne = count === 1;
  if (shown === 'old-code') {
    if (count === 0) return [t`A changed test fails on the old code.`];
    return [
      isOne
        ? t`1 new test; the tests fail on the old code.`
        : t`${count} new tests; some tests fail on the old code.`,
    ];
  }
  if (count === 0) return [];
  if (shown) {
    const what = shown.within === undefined ? `${shown.path}:${shown.line}` : `\`${shown.within}\``;
    return [
      isOne
        ? t`1 new test; it notices when ${what} is changed.`
        : t`${count} new tests; they notice when ${what} is changed.`,
    ];
  }
  if (unnoticed) {
    const { line, path: file } = unnoticed;
    const text = oneLine(unnoticed.text, 120);
    return [
      isOne
        ? t`1 new test, which still passes when line ${line} of ${file} is changed: ${text}`
        : t`${count} new tests, which still pass when line ${line} of ${file} is changed: ${text}`,
    ];
  }
  return [
    isOne
      ? t`1 new test; nothing shows that it depends on the change.`
      : t`${count} new tests; nothing shows that they depend on the change.`,
  ];
}

/** A row that was edited in a table of cases has a new name, and is no new test. */
function countAdded(facts: Facts): number {
  const { result, count = 0 } = runOfOwnTests(facts) ?? {};
  const before = result && findResult(facts.baseline, labelOf(result));
  const more = (testsRun(result) ?? 0) - (testsRun(before) ?? 0);
  return more > 0 ? Math.min(count, more) : count;
}

function describeChanged(facts: Facts): string[] {
  const isHidden =
    alteredChecks(facts).length + maskedProblems(facts).length + (facts.hiddenLater?.length ?? 0) > 0;
  if (!isHidden && makesNoDifference(facts.checks, facts.originals ?? [])) return [];
  if (facts.permitted) return [t`It needed changes to checks that the story may change.`];
  return isHidden && facts.explained ? [t`It rests on checks that the agent changed.`] : [];
}
