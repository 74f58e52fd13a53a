import { t } from '@vscode/l10n';
import type { Point, RunStatus, Status, StoryStatus } from '../status';
import {
  dotted,
  duration,
  kindName,
  runStateName,
  standingCounts,
  standingOf,
  unverifiedText,
  usageText,
} from '../wording';
import { type Section, sections } from './sections';

export interface Chart {
  title: string;
  /** Two or more. Iteration 0 is the start. */
  points: { iteration: number; value: number }[];
}

/** The review of a run. Every string is plain text in the user's language, and a view must escape it. */
export interface Report {
  title: string;
  /** A few sentences on where the work stands. */
  summary: string[];
  /** What matters most comes first. None is empty. */
  sections: Section[];
  charts: Chart[];
  facts: { label: string; value: string }[];
}

const CHART_POINTS = 30;

export function buildReport(status: Status): Report {
  const { run } = status;
  const plan = planInView(status);
  const stories = plan?.stories ?? [];
  const done = stories.filter((story) => story.state === 'done').length;
  const latest = run ? `${kindName(run.kind)}: ${runStateName(run)}` : t`No loop has run yet`;
  return {
    title: plan ? t`${done} of ${stories.length} stories done` : latest,
    summary: [
      dotted(...standingCounts(stories.map(standingOf))),
      plan && run && run.kind !== 'stories' && latest,
      run?.goal,
      run?.unverified && unverifiedText(),
      run?.detail,
      run?.failure && `${run.failure.message} ${run.failure.remedy}`,
      status.planFailure && `${status.planFailure.message} ${status.planFailure.remedy}`,
    ].filter((sentence): sentence is string => Boolean(sentence)),
    sections: sections(run, plan, status.lessons),
    charts: run
      ? [
          ...chart(t`Stories not done`, run, 'open'),
          ...chart(t`Problems`, run, 'problems'),
          ...chart(t`Warnings`, run, 'warnings'),
        ]
      : [],
    facts: run ? facts(run) : [],
  };
}

/** A prompt or fix loop that follows the stories on their branch is part of the same review. */
function planInView({ run, plan }: Status): Status['plan'] {
  if (!run || run.kind === 'stories') return plan;
  const isHere = ({ attempts }: StoryStatus): boolean =>
    attempts.some(({ branch }) => branch === (run.fixes ?? run.branch));
  return plan?.stories.some(isHere) ? plan : null;
}

function chart(title: string, { points: all }: RunStatus, key: Exclude<keyof Point, 'iteration'>): Chart[] {
  // Parallel iterations end in any order, and the values are in the order of their ends.
  const iterations = all.map(({ iteration }) => iteration).sort((a, b) => a - b);
  const known = all.flatMap(({ [key]: value }, index) =>
    value === undefined ? [] : [{ iteration: iterations[index] ?? 0, value }],
  );
  if (known.length < 2 || known.every(({ value }) => value === 0)) return [];
  const step = Math.ceil(known.length / CHART_POINTS);
  return [{ title, points: known.filter((_, index) => index % step === 0 || index === known.length - 1) }];
}

function facts(run: RunStatus): Report['facts'] {
  return [
    { label: t`Outcome`, value: runStateName(run) },
    { label: t`Iterations`, value: `${run.iteration}/${run.maxIterations}` },
    { label: t`Time`, value: duration(run.updatedAt - run.startedAt) },
    { label: t`Cost`, value: usageText(run.usage) || t`Not reported by the agent` },
    { label: t`Agent`, value: dotted(run.agent, run.model) },
    { label: t`Verifiers`, value: dotted(...run.verifiers) },
    { label: t`Final gate`, value: gateText(run) },
    { label: t`Branch`, value: run.branch ?? '' },
  ].filter(({ value }) => value);
}

/** A red one has a section of its own, and one without checks shows nothing. */
function gateText({ gate, unverified, tolerated }: RunStatus): string {
  if (gate !== 'green' || unverified) return '';
  return tolerated.length > 0 ? t`green, but for the failures that were tolerated` : t`green`;
}
