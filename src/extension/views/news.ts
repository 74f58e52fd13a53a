import { t } from '@vscode/l10n';
import {
  describeReason,
  dotted,
  type Failure,
  isLive,
  iterationCount,
  kindName,
  needsUser,
  oneLine,
  pendingText,
  runStateName,
  type RunStatus,
  shortName,
  type StoryStatus,
} from '../../core/api';
import type { Notice } from './notice';
import type { RootStatus, Target } from './row';
import { allRuns, canResume } from './run-rows';
import { storiesOf } from './story-rows';

export type News = Notice | { failure: Failure; root: string };

/** What happened between two looks that deserves a notification. */
export function news(before: RootStatus[], after: RootStatus[]): News[] {
  const earlier = new Map(allRuns(before).map(({ run }) => [run.id, run]));
  const known = new Map(before.map((each) => [each.root, each.status]));
  const ended = allRuns(after).flatMap(({ root, run }) => {
    const was = earlier.get(run.id);
    const isNews = known.has(root) && !isLive(run) && (!was || isLive(was));
    return isNews ? ending(run, { root, run: run.id }) : [];
  });
  const waiting = after.flatMap(({ root, status }) => {
    const was = known.get(root);
    const stories = storiesOf(status).filter(needsUser);
    if (!was?.plan || was.plan.path !== status.plan?.path || stories.length === 0) return [];
    const told = new Set(was.plan.stories.filter(needsUser).map(({ id }) => id));
    return stories.filter(({ id }) => !told.has(id)).map((story) => waitingStory(story, root));
  });
  return [...waiting, ...ended];
}

function ending(run: RunStatus, target: Target): News[] {
  // Whoever cancels is told by the command.
  if (run.outcome === 'cancelled') return [];
  if (run.failure) return [{ failure: run.failure, root: target.root }];
  const state = `${kindName(run.kind)}: ${runStateName(run)}`;
  const args = [target];
  return [
    {
      level: run.outcome === 'complete' && !run.unverified ? 'info' : 'warning',
      text: dotted(
        state,
        pendingText(run),
        iterationCount(run.iteration),
        run.unverified && t`Unverified: no check confirms the agent's word.`,
        run.detail,
      ),
      buttons: [
        { title: t`Open Report`, command: 'ralph.showReport', args },
        ...(canResume(run) && run.outcome !== 'stuck'
          ? [{ title: t`Resume`, command: 'ralph.resume', args }]
          : []),
        ...(run.fixes && run.outcome === 'complete'
          ? [{ title: t`Finish…`, command: 'ralph.finish', args }]
          : []),
      ],
    },
  ];
}

function waitingStory(story: StoryStatus, root: string): Notice {
  const { state, reason, ref, question } = story;
  const [args, id] = [[{ root, story: story.id }], shortName(story)];
  if (question !== undefined) {
    const buttons = [{ title: t`Answer…`, command: 'ralph.answer', args }];
    return { level: 'warning', text: t`Story ${id} asks: ${oneLine(question, 600)}`, buttons };
  }
  const what = state === 'parked' ? t`Story ${id} is parked.` : t`Story ${id} needs your review.`;
  return {
    level: 'warning',
    text: reason ? `${what} ${describeReason(reason.code)}` : what,
    buttons: [
      ref
        ? { title: t`Show Changes`, command: 'ralph.showDiff', args }
        : { title: t`Approve`, command: 'ralph.approve', args },
      { title: t`Retry…`, command: 'ralph.retry', args },
    ],
  };
}
