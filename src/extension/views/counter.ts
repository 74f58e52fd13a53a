import { t } from '@vscode/l10n';
import {
  clockTime,
  dotted,
  duration,
  isLive,
  kindName,
  needsUser,
  oneLine,
  pendingText,
  runStateName,
  shortName,
  usageText,
} from '../../core/api';
import { withoutIcons } from '../dialogs/inert';
import { stepText } from './attempt-rows';
import { paragraphs, type RootStatus, type Target } from './row';
import { allRuns, canResume, type SeenRun } from './run-rows';
import { progressText, storiesOf } from './story-rows';

/** The status bar, as plain data. */
export interface Counter {
  icon: string;
  text: string;
  tooltip: string;
  command: string;
  target?: Target;
  /** Whether the cancel button stands beside it. */
  cancellable: boolean;
}

export function counter(roots: RootStatus[], now: number): Counter | undefined {
  const runs = allRuns(roots);
  const live = runs.filter(({ run }) => isLive(run));
  if (live[0]) return running(live[0], live, roots, now);
  if (runs[0]?.run.state === 'interrupted') return interrupted(runs[0]);
  const stories = roots.flatMap(({ status }) => storiesOf(status));
  if (stories.length === 0) return undefined;
  const waiting = stories.filter(needsUser).length;
  return {
    icon: waiting > 0 ? 'bell-dot' : 'checklist',
    text: dotted('Ralph', progressText(stories)),
    tooltip: paragraphs(waiting > 0 && t`Stories that wait for you: ${waiting}`, t`Show the stories`),
    command: 'ralph.stories.focus',
    cancellable: false,
  };
}

function running({ root, run }: SeenRun, all: SeenRun[], roots: RootStatus[], now: number): Counter {
  const left = run.waitingUntil === undefined ? undefined : duration(run.waitingUntil - now);
  const planned = roots.find((each) => each.root === root)?.status.plan?.stories;
  const stories = run.active.flatMap(({ story: id }) => {
    const story = planned?.find((each) => each.id === id);
    return id === undefined ? [] : withoutIcons(story ? shortName(story) : id, 24);
  });
  return {
    icon: left ? 'watch' : 'sync~spin',
    text: dotted(
      `Ralph ${run.iteration}/${run.maxIterations}`,
      left ? t`goes on in ${left}` : stories.slice(0, 3).join(', '),
      pendingText(run),
      all.length > 1 && `+${all.length - 1}`,
    ),
    tooltip: paragraphs(...all.map((each) => details(each, now)), t`Show the terminal`),
    command: 'ralph.showTerminal',
    target: all.length > 1 ? undefined : { root, run: run.id },
    cancellable: true,
  };
}

function interrupted({ root, run }: SeenRun): Counter {
  return {
    icon: 'debug-disconnect',
    text: dotted(`Ralph ${run.iteration}/${run.maxIterations}`, runStateName(run), pendingText(run)),
    tooltip: canResume(run) ? t`Resume the loop` : t`Show the terminal`,
    command: canResume(run) ? 'ralph.resume' : 'ralph.showTerminal',
    target: { root, run: run.id },
    cancellable: run.stalled === true || run.orphans !== undefined,
  };
}

function details({ run }: SeenRun, now: number): string {
  const steps =
    run.waitingUntil === undefined
      ? run.active.map((activity) => dotted(oneLine(activity.story ?? ''), stepText(activity)))
      : [t`Waiting for the agent's service until ${clockTime(run.waitingUntil, now)}`];
  // Whole minutes, because a tooltip that changes is drawn again under the pointer.
  const minutes = Math.floor((now - run.startedAt) / 60_000);
  return [
    dotted(kindName(run.kind), run.agent, run.branch),
    ...steps,
    (run.check ?? run.phase) !== undefined && stepText(run),
    dotted(t`${minutes} min so far`, usageText(run.usage)),
  ]
    .filter(Boolean)
    .join('\n');
}
