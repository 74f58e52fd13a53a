import { t } from '@vscode/l10n';
import type { Attempt } from '../../journal/events';
import type { Finding } from '../../verdict/findings';
import type { RunStatus, StoryState, StoryStatus } from '../status';
import { findingText, repeats, storyName } from '../wording';
import type { Item } from './item';

/** An attempt, with the story that it belongs to. */
export interface Work {
  attempt: Attempt;
  story?: StoryStatus;
}

const itemFor = ({ story, attempt }: Work): Item => ({
  title: story ? storyName(story, ': ') : t`Iteration ${attempt.iteration}`,
  story: story?.id,
});

const isLastOf = (state: StoryState, { story, attempt }: Work): boolean =>
  story?.state === state && attempt === story.attempts.at(-1);

/** Only the last attempt at a done story is in the branch. Every iteration of the other loops stays in the tree. */
const stayed = (work: Work): boolean => !work.story || isLastOf('done', work);

/** Later iterations of a prompt loop find the same again. */
const distinct = (items: Item[]): Item[] => [
  ...new Map(items.map((item) => [`${item.story ?? ''}\0${item.text ?? ''}`, item])).values(),
];

export function changedTests(work: Work[]): Item[] {
  const items = work
    .filter((each) => stayed(each) || isLastOf('review', each))
    .flatMap((each) =>
      each.attempt.findings
        .filter((finding) => finding.kind === 'tests-changed')
        .flatMap((finding) => reasonsFor(finding, each, work))
        .map(({ why, files }) => ({
          ...itemFor(each),
          text: why === undefined ? t`No reason was given for ${files.join(', ')}` : files.join(', '),
          quotes: why === undefined ? [] : [why],
          diff: { commitish: each.attempt.ref, files },
        })),
    );
  return distinct(items);
}

/** An explanation is kept for later attempts, but it was given only for the files that had been changed by then. */
function reasonsFor(
  { why, files }: Extract<Finding, { kind: 'tests-changed' }>,
  { story, attempt }: Work,
  work: Work[],
): { why?: string; files: string[] }[] {
  const source = work
    .slice(0, work.findIndex((each) => each.attempt === attempt) + 1)
    .flatMap((each) => (each.story === story ? each.attempt.findings : []))
    .filter((finding) => finding.kind === 'tests-changed')
    .findLast((finding) => finding.why === why && !finding.isEarlier);
  if (!source || files.every((file) => source.files.includes(file))) return [{ why, files }];
  return [
    { files: files.filter((file) => !source.files.includes(file)) },
    { why, files: files.filter((file) => source.files.includes(file)) },
  ].filter((reason) => reason.files.length > 0);
}

export function notes(work: Work[], run: RunStatus | null): Item[] {
  const found = work.flatMap((each) =>
    each.attempt.findings
      .filter(
        ({ kind }) =>
          ['put-back', 'flaky', 'uncommittable'].includes(kind) || (kind !== 'tests-changed' && stayed(each)),
      )
      .map((finding) => ({ ...itemFor(each), text: findingText(finding, Infinity) })),
  );
  const findings = work.flatMap(({ attempt }) => attempt.findings);
  const warnings = (run?.warnings ?? []).filter((text) => !findings.some((one) => repeats(text, one)));
  const tolerated = run?.tolerated ?? [];
  const account = run?.goalAccount;
  return [
    ...(account === undefined ? [] : [{ title: t`The goal check found no gap.`, account }]),
    ...distinct(found),
    ...(tolerated.length > 0 ? [{ title: t`Failures that were tolerated`, quotes: tolerated }] : []),
    ...warnings.map((text) => ({ title: t`Warning`, text })),
  ];
}
