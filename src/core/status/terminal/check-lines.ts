import { t } from '@vscode/l10n';
import type { CheckSummary, Purpose } from '../../journal/events';
import { dotted, duration, problemCount, warningCount } from '../wording';
import { clip, type Line, type Tone } from './line';

const HEADINGS: Partial<Record<Purpose, () => string>> = {
  tests: () => t`The new tests before the work, where they should fail`,
  originals: () => t`Once more, with the original checks in place`,
  proof: () => t`The new tests on the old code, where they should fail`,
  mutant: () => t`The new tests with one token of the new code changed, which they should notice`,
  gate: () => t`Final gate`,
  base: () => t`The base branch, to see which failures are old`,
};

/** A story's check may be a whole program. The plan and the raw log have all of it. */
const LABEL_WIDTH = 80;

/** Tells the checks of one iteration, or those between two iterations. */
export class CheckLines {
  private purpose?: Purpose;
  private readonly results = new Map<string, CheckSummary>();

  /** `latest` holds each verifier's last result, so that its counts can be seen falling. */
  constructor(
    private readonly latest: Map<string, CheckSummary>,
    private readonly baselineHeading?: string,
  ) {}

  /** Says why checks are run, once for each series of them. */
  heading(purpose: Purpose): string | undefined {
    if (purpose === 'confirm' || purpose === this.purpose) return undefined;
    this.purpose = purpose;
    // Outside an iteration, only an approval brings work to be checked.
    if (purpose === 'attempt') return this.baselineHeading && t`Checks with the work in place`;
    return purpose === 'baseline' ? this.baselineHeading : HEADINGS[purpose]?.();
  }

  ended(purpose: Purpose, check: CheckSummary): Line[] {
    const first = this.results.get(check.label);
    this.results.set(check.label, check);
    if (purpose === 'confirm' && first?.state === check.state && first.problems === check.problems) return [];
    // A run on other checks or on other code says nothing of how the work is going.
    if (this.purpose === 'originals' || this.purpose === 'base') return [checkLine(check)];
    if (['tests', 'proof', 'mutant'].includes(this.purpose ?? '')) return [checkLine(check, 'dim')];
    const before = this.latest.get(check.label);
    this.latest.set(check.label, check);
    return [checkLine(check, 'bad', before, purpose === 'confirm' ? t`on a second run` : undefined)];
  }
}

/** `failure` is the tone of a check that is not green, which may be what is wanted. */
function checkLine(
  { label, state, ms, problems, warnings, counts, cause }: CheckSummary,
  failure: Tone = 'bad',
  before?: CheckSummary,
  note?: string,
): Line {
  const unanswered = { green: '', red: '', 'timed-out': t`timed out`, missing: t`could not start` };
  const facts = dotted(
    duration(ms),
    cause ?? unanswered[state],
    movement(before?.problems, problems, problemCount),
    movement(before?.warnings, warnings, warningCount),
    !!counts?.passed && t`${counts.passed} passed`,
    !!counts?.skipped && t`${counts.skipped} skipped`,
    note,
  );
  return [
    state === 'green' ? ['good', '✓ '] : [failure, '✗ '],
    clip(label, LABEL_WIDTH),
    ['dim', `  ${facts}`],
  ];
}

function movement(from: number | undefined, to: number | undefined, text: (count: number) => string): string {
  if (to === undefined) return '';
  if (from !== undefined && from !== to) return `${from} → ${text(to)}`;
  return to > 0 ? text(to) : '';
}
