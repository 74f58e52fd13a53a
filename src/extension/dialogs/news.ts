import { t } from '@vscode/l10n';
import {
  describeReason,
  dotted,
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
  unverifiedText,
  waitsText,
} from '../../core/api';
import type { RootStatus, Target } from '../views/row';
import { allRuns, canResume } from '../views/run-rows';
import { storiesOf } from '../views/story-rows';
import { failureNotice } from './advice';
import { button, type Notice } from './buttons';

/** What happened between two looks that deserves a notification. */
export function news(before: RootStatus[], after: RootStatus[]): Notice[] {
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

function ending(run: RunStatus, target: Target): Notice[] {
  // Whoever cancels is told by the command.
  if (run.outcome === 'cancelled') return [];
  if (run.failure) return [failureNotice(run.failure, target.root)];
  const isComplete = run.outcome === 'complete';
  const state = `${kindName(run.kind)}: ${runStateName(run)}`;
  const text = dotted(
    state,
    pendingText(run),
    iterationCount(run.iteration),
    run.unverified && unverifiedText(),
    run.detail,
  );
  const buttons = [button('ralph.showReport', target)];
  if (canResume(run) && run.outcome !== 'stuck') buttons.push(button('ralph.resume', target));
  if (run.fixes && isComplete) buttons.push(button('ralph.finish', target));
  return [{ level: isComplete && !run.unverified ? 'info' : 'warning', text, buttons }];
}

function waitingStory(story: StoryStatus, root: string): Notice {
  const { state, reason, ref, question } = story;
  const [target, name] = [{ root, story: story.id }, shortName(story)];
  if (question !== undefined) {
    const text = t`Story ${name} asks: ${oneLine(question, 600)}`;
    return { level: 'warning', text, buttons: [button('ralph.answer', target)] };
  }
  return {
    level: 'warning',
    text: `${waitsText(name, state)} ${reason ? describeReason(reason.code) : ''}`,
    buttons: [button(ref ? 'ralph.showDiff' : 'ralph.approve', target), button('ralph.retry', target)],
  };
}
