import { t } from '@vscode/l10n';
import type { CheckSummary, Purpose } from '../journal/events';
import type { Line } from './line';
import { dotted, duration, problemCount } from './wording';

const HEADINGS: Partial<Record<Purpose, () => string>> = {
  originals: () => t`Once more, with the original checks in place`,
  proof: () => t`The new tests on the old code, where they should fail`,
  gate: () => t`Final gate`,
};

/** Tells the checks of one iteration, or those between two iterations. */
export class CheckLines {
  private purpose?: Purpose;
  private readonly results = new Map<string, CheckSummary>();

  /** `problems` holds each verifier's latest count for the whole run, so that it can be seen falling. */
  constructor(
    private readonly problems: Map<string, number | undefined>,
    private readonly baselineHeading?: string,
  ) {}

  /** Says why checks are run, once for each series of them. */
  heading(purpose: Purpose): string | undefined {
    if (purpose === 'confirm' || purpose === this.purpose) return undefined;
    this.purpose = purpose;
    return purpose === 'baseline' ? this.baselineHeading : HEADINGS[purpose]?.();
  }

  ended(purpose: Purpose, check: CheckSummary): Line[] {
    const first = this.results.get(check.label);
    this.results.set(check.label, check);
    if (purpose === 'confirm' && first?.state === check.state && first.problems === check.problems) return [];
    // A run on other checks or on other code says nothing of how the work is going.
    if (this.purpose === 'originals' || this.purpose === 'proof') return [checkLine(check)];
    const before = this.problems.get(check.label);
    this.problems.set(check.label, check.problems);
    return [checkLine(check, before, purpose === 'confirm' ? t`on a second run` : undefined)];
  }
}

function checkLine(
  { label, state, ms, problems, counts }: CheckSummary,
  before?: number,
  note?: string,
): Line {
  const moved = before !== undefined && problems !== undefined && before !== problems;
  const facts = dotted(
    duration(ms),
    state === 'timed-out' && t`timed out`,
    state === 'missing' && t`could not start`,
    moved ? `${before} → ${problemCount(problems)}` : !!problems && problemCount(problems),
    !!counts?.passed && t`${counts.passed} passed`,
    note,
  );
  return [state === 'green' ? ['good', '✓ '] : ['bad', '✗ '], label, ['dim', `  ${facts}`]];
}
