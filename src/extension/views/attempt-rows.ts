import { t } from '@vscode/l10n';
import {
  accountOf,
  type Activity,
  type Attempt,
  type CheckSummary,
  describeReason,
  dotted,
  duration,
  type Evidence,
  factsIn,
  findingText,
  isUnfinished,
  oneLine,
  phaseText,
  plain,
  problemCount,
  type Reason,
  type RunStatus,
  standingName,
  usageText,
  type Verdict,
} from '../../core/api';
import { ATTENTION, BAD, GOOD, type Icon, paragraphs, type Row, type Target } from './row';

/** `claimed` differs in shape as well as colour: it must never be taken for `proven`. */
export const EVIDENCE_ICONS: Record<Evidence, Icon> = {
  proven: ['verified-filled', GOOD],
  tested: ['pass', GOOD],
  claimed: ['unverified', ATTENTION],
  approved: ['thumbsup', GOOD],
};

export const ASKS: Icon = ['comment-unresolved', ATTENTION];

const SHOWN_DETAILS = 5;

export const reasonText = ({ code, details }: Reason): string =>
  paragraphs(describeReason(code), ...details.slice(0, SHOWN_DETAILS).map((detail) => oneLine(detail, 400)));

export const accountRow = (label: string, account: string, target: Target): Row => ({
  label,
  description: oneLine(account),
  icon: ['comment'],
  tooltip: account && accountText(account),
  target,
  command: 'ralph.showLog',
});

export const accountText = (account: string): string => `${t`The agent says:`}\n${plain(account)}`;

export const stepText = ({ check, phase }: Pick<Activity | RunStatus, 'check' | 'phase'>): string =>
  check === undefined ? phaseText(phase) : t`Checking: ${oneLine(check)}`;

const verdictText = ({ verdict, facts }: Attempt): string =>
  verdict.kind === 'accepted' ? factsIn({ verdict, facts }).join('\n') : reasonText(verdict.reason);

function verdictLook(verdict: Verdict, isStory: boolean): { name: string; icon: Icon } {
  if (verdict.kind === 'accepted')
    return { name: standingName(verdict.evidence), icon: EVIDENCE_ICONS[verdict.evidence] };
  if (verdict.kind === 'review') return { name: standingName('review'), icon: ['eye', ATTENTION] };
  if (verdict.reason.code === 'blocked') return { name: t`blocked`, icon: ASKS };
  return !isStory && isUnfinished(verdict.reason)
    ? { name: t`not done yet`, icon: ['arrow-right', ATTENTION] }
    : { name: t`rejected`, icon: ['error', BAD] };
}

/** The finished attempts at a story or of a run, then those under way. */
export function attemptRows({ root, story }: Target, attempts: Attempt[], active: Activity[]): Row[] {
  const name = ({ attempt, iteration }: Attempt | Activity): string =>
    story === undefined ? t`Iteration ${iteration}` : t`Attempt ${attempt}`;
  const finished = attempts.map((attempt): Row => {
    const { name: verdict, icon } = verdictLook(attempt.verdict, story !== undefined);
    const diff = { commitish: attempt.ref, title: dotted(story, name(attempt)) };
    const target = { root, diff, log: attempt.log };
    return {
      key: `${attempt.run}/${attempt.iteration}`,
      label: name(attempt),
      description: dotted(
        verdict,
        !!attempt.problems && problemCount(attempt.problems),
        duration(attempt.ms),
      ),
      icon,
      tooltip: paragraphs(verdictText(attempt), usageText(attempt.usage)),
      tags: ['attempt', 'diff', 'log'],
      target,
      children: () => detailRows(attempt, target),
    };
  });
  const current = active.map((activity): Row => ({
    key: `active/${activity.iteration}`,
    label: name(activity),
    description: stepText(activity),
    icon: ['loading~spin'],
    target: { root, log: activity.log },
    command: 'ralph.showLog',
  }));
  return [...finished, ...current];
}

function detailRows(attempt: Attempt, target: Target): Row[] {
  const { verdict, checks, findings } = attempt;
  return [
    {
      label: verdict.kind === 'accepted' ? factsIn(attempt).join(' ') : describeReason(verdict.reason.code),
      description: verdict.kind === 'accepted' ? undefined : oneLine(verdict.reason.details[0] ?? ''),
      icon: ['law'],
      tooltip: verdictText(attempt),
      target,
    },
    ...findings.map((finding): Row => {
      const text = plain(findingText(finding));
      return { label: oneLine(text), icon: ['warning', ATTENTION], tooltip: text, target };
    }),
    ...checks.map((check) => checkRow(check, target.root)),
    { label: t`Changes`, icon: ['diff'], target, command: 'ralph.showDiff' },
    accountRow(t`Agent's log`, accountOf(attempt), target),
  ];
}

function checkRow({ label, state, ms, problems, counts, log, cause }: CheckSummary, root: string): Row {
  const states = { green: t`green`, red: t`red`, 'timed-out': t`timed out`, missing: t`could not start` };
  return {
    label: oneLine(label),
    description: dotted(
      oneLine(cause ?? states[state]),
      !!problems && problemCount(problems),
      !!counts?.passed && t`${counts.passed} passed`,
      duration(ms),
    ),
    tooltip: cause && paragraphs(oneLine(label), plain(cause)),
    icon: state === 'green' ? ['check', GOOD] : ['close', BAD],
    target: { root, log },
    command: 'ralph.showLog',
  };
}
