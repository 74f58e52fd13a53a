import path from 'node:path';
import { t } from '@vscode/l10n';
import {
  causeText,
  dotted,
  effortText,
  type Failure,
  needsUser,
  oneLine,
  plain,
  queuedText,
  standingName,
  type Status,
  storyName,
  type StoryState,
  type StoryStatus,
  usageText,
} from '../../core/api';
import { remedyText } from '../dialogs/advice';
import { accountRow, accountText, ASKS, attemptRows, EVIDENCE_ICONS, reasonText } from './attempt-rows';
import { ATTENTION, BAD, type Icon, paragraphs, QUIET, type RootStatus, type Row, type Target } from './row';

/** A longer plan is shown in groups of this size, so that the editor draws only those that are open. */
const GROUP_SIZE = 100;

const STATE_ICONS: Record<StoryState, Icon> = {
  done: ['check', QUIET],
  open: ['circle-large-outline', QUIET],
  running: ['loading~spin'],
  waiting: ['watch', QUIET],
  parked: ['debug-pause', BAD],
  review: ['eye', ATTENTION],
  skipped: ['debug-step-over', QUIET],
};

export const storiesOf = (status: Status): StoryStatus[] => status.plan?.stories ?? [];

export function progressText(stories: StoryStatus[]): string {
  const done = stories.filter(({ state }) => state === 'done').length;
  return stories.length > 0 ? t`${done} of ${stories.length} done` : '';
}

/** The story tree. It is empty, and so shows its welcome, until a root has a plan. */
export function storyRows(roots: RootStatus[]): Row[] {
  const shown = roots.filter(({ status }) => status.plan ?? status.planFailure);
  if (shown.length < 2) return shown.flatMap(planRows);
  return shown.map((each) => ({
    key: each.root,
    label: path.basename(each.root),
    description: progressText(storiesOf(each.status)),
    icon: ['root-folder'],
    tooltip: each.root,
    tags: ['root'],
    target: { root: each.root },
    expanded: true,
    children: () => planRows(each),
  }));
}

function planRows({ root, status }: RootStatus): Row[] {
  if (status.planFailure) return [failureRow(root, status.planFailure)];
  const stories = storiesOf(status);
  const rows = (some: StoryStatus[]): Row[] => some.map((story) => storyRow({ root, status }, story));
  if (stories.length <= 2 * GROUP_SIZE) return rows(stories);
  const next = stories.findIndex(({ state }) => state === 'running' || state === 'open');
  return Array.from({ length: Math.ceil(stories.length / GROUP_SIZE) }, (_, index): Row => {
    const start = index * GROUP_SIZE;
    const group = stories.slice(start, start + GROUP_SIZE);
    const urgent = group.find(({ state }) => state === 'running') ?? group.find(needsUser);
    return {
      key: `from ${start}`,
      label: t`Stories ${start + 1}–${start + group.length}`,
      description: progressText(group),
      icon: urgent ? STATE_ICONS[urgent.state] : ['list-ordered'],
      target: { root },
      expanded: index === Math.floor(next / GROUP_SIZE),
      children: () => rows(group),
    };
  });
}

function failureRow(root: string, failure: Failure): Row {
  const message = oneLine(failure.message);
  const tooltip = paragraphs(causeText(failure, root), remedyText(failure));
  const row = { tooltip, target: { root } };
  // Nothing is broken where there is only a choice to make.
  return failure.code === 'several-plans'
    ? {
        ...row,
        label: t`Choose a Plan`,
        description: message,
        icon: ['question', ATTENTION],
        command: 'ralph.choosePlan',
      }
    : { ...row, label: message, icon: ['error', BAD], command: 'ralph.openPlan' };
}

export function storyRow({ root, status }: RootStatus, story: StoryStatus): Row {
  const { id, state, evidence, attempts, question } = story;
  const commitish = story.ref ?? story.commit;
  const active = status.runs.flatMap((run) =>
    state === 'running' && run.state !== 'interrupted' ? run.active.filter((each) => each.story === id) : [],
  );
  const label = oneLine(storyName(story));
  const row: Row = {
    key: id,
    label,
    description: dotted(
      queuedText(story),
      question && oneLine(question),
      state !== 'open' && standingName(evidence ?? state),
      effortText(story),
    ),
    icon: iconOf(story),
    tooltip: paragraphs(
      label,
      evidence ? story.facts.join('\n') : state === 'done' && t`It was ticked outside the loop.`,
      story.reason && reasonText(story.reason),
      story.account && accountText(story.account),
      story.criteria.map((criterion) => `• ${oneLine(criterion)}`).join('\n'),
      usageText(story.usage),
    ),
    tags: ['story', state, ...(question ? ['question'] : []), ...(commitish ? ['diff'] : [])],
    target: { root, story: id, diff: commitish ? { commitish, title: label } : undefined },
    command: 'ralph.openPlan',
  };
  if (attempts.length + active.length === 0) return row;
  return {
    ...row,
    children: () => [...summaryRows(story, row.target), ...attemptRows(row.target, attempts, active)],
  };
}

/** The question, what the checks have shown, and what the agent says. A row holds one line, and its tooltip the rest. */
function summaryRows({ question, facts, account, attempts }: StoryStatus, target: Target): Row[] {
  const row = (text: string, icon: Icon): Row => ({
    label: oneLine(text),
    icon,
    tooltip: plain(text),
    target,
  });
  return [
    ...(question ? [{ ...row(question, ASKS), command: 'ralph.answer' }] : []),
    ...facts.map((fact) => row(fact, ['beaker'])),
    ...(account
      ? [accountRow(t`The agent says:`, account, { root: target.root, log: attempts.at(-1)?.log })]
      : []),
  ];
}

function iconOf({ queued, question, evidence, state }: StoryStatus): Icon {
  if (queued && state !== 'running') return ['history', QUIET];
  if (question) return ASKS;
  return evidence ? EVIDENCE_ICONS[evidence] : STATE_ICONS[state];
}
