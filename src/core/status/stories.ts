import { t } from '@vscode/l10n';
import { addUsage } from '../agents/usage';
import type { Project } from '../git/project';
import type { Attempt, Standing, StoryKey } from '../journal/events';
import type { Ledger } from '../journal/ledger';
import { queuedActions } from '../journal/requests';
import { inOrder, waitingStories } from '../plan/pick';
import type { Plan, Story } from '../plan/plan';
import { describeEvidence } from '../verdict/describe';
import type { Reason } from '../verdict/reasons';
import type { PlanStatus, RunStatus, StoryState, StoryStatus } from './status';
import { findStoryCommits, type StoryCommit } from './story-commits';
import { accountOf, factsIn } from './wording';

export type Aside = (id: string) => 'parked' | 'review' | 'skipped' | undefined;

/** Which of the plan's open stories have been set aside, and how. */
export function asideIn(plan: Plan, standingOf: (story: Story) => Standing | undefined): Aside {
  const aside = new Map<string, ReturnType<Aside>>();
  for (const story of plan.stories.filter(({ done }) => !done)) {
    const { id, skipped } = story;
    const state = standingOf(story)?.state ?? 'done';
    // An optional story is left out only until the user asks for it.
    if (skipped && (skipped !== 'optional' || state === 'done')) aside.set(id, 'skipped');
    else if (state !== 'done' && state !== 'open') aside.set(id, state);
  }
  return (id) => aside.get(id);
}

/** The plan's marker says what is done, the branch on what evidence, and the ledger what became of the rest. */
export function planStatus(
  plan: Plan,
  path: string,
  ledger: Ledger,
  { project, run }: { project?: Project; run?: RunStatus },
): PlanStatus {
  ledger.inherit(path, plan.stories);
  const edition = ledger.editionOf(path, plan.stories) ?? 'new';
  const keyFor = ({ id, title }: Story): StoryKey => ({ plan: path, edition, id, title });
  const aside = asideIn(plan, (story) => ledger.standing(keyFor(story)));
  const waiting = waitingStories(plan.stories, aside);
  const running = new Set(run?.plan === path ? run.active.map((activity) => activity.story) : []);
  const commits =
    project && findStoryCommits(project, plan.stories.filter(({ done }) => done).map(keyFor), ledger);

  const queued = new Map(
    project && queuedActions(project.store, path).map(({ action }) => [action.story, action.kind]),
  );

  const stories = inOrder(plan.stories).map((planned): StoryStatus => {
    const { id, title, criteria, line, done, isGap, dependsOn } = planned;
    const standing = ledger.standing(keyFor(planned));
    const attempts = ledger.attempts(keyFor(planned));
    const story = {
      id,
      title,
      state: 'open' as const,
      evidence: null,
      facts: [],
      account: accountOf(attempts.at(-1)) || null,
      criteria,
      line,
      ...(isGap && { isGap }),
      attempts,
      ms: attempts.reduce((sum, attempt) => sum + attempt.ms, 0),
      usage: attempts.map((attempt) => attempt.usage).reduce(addUsage, {}),
      ...(dependsOn.length > 0 && { dependsOn }),
      ...(queued.has(id) && { queued: queued.get(id) }),
    };
    if (running.has(id)) return { ...story, state: 'running' };
    if (done) return { ...story, ...closing(standing, commits?.get(id), attempts.at(-1)) };
    const state = aside(id);
    if (state) return { ...story, state, ...(standing?.state === state && setAside(standing)) };
    return waiting.has(id) ? { ...story, state: 'waiting', waitingFor: waiting.get(id) } : story;
  });
  const strays = (plan.tool ?? plan.forUser) ? ledger.strays(path, plan.stories) : [];
  const warnings = strays.map((ref) => t`Work on a box that is no story any more is kept in ${ref}`);
  return { path, stories, forUser: plan.forUser, warnings: [...plan.warnings, ...warnings] };
}

const setAside = (standing: Standing): Partial<StoryStatus> =>
  'reason' in standing
    ? { ref: standing.ref, reason: standing.reason, question: questionIn(standing.reason) }
    : { ref: standing.ref };

/** Approving a story that is done already makes no commit. */
function closing(standing: Standing | undefined, found?: StoryCommit, last?: Attempt): Partial<StoryStatus> {
  const recorded = standing?.state === 'done' ? standing : undefined;
  const evidence = recorded?.evidence === 'approved' ? 'approved' : (found ?? recorded)?.evidence;
  const isLast = last?.verdict.kind === 'accepted' && last.verdict.evidence === evidence;
  const facts = isLast ? factsIn(last) : evidence ? [describeEvidence(evidence)] : [];
  return {
    state: 'done',
    evidence: evidence ?? null,
    facts,
    ...(!evidence && { account: null }),
    commit: (found ?? recorded)?.commit,
    ref: recorded?.ref,
  };
}

export const needsUser = ({ state }: { state: StoryState }): boolean =>
  state === 'parked' || state === 'review';

export const questionIn = ({ code, details }: Reason): string | undefined =>
  (code === 'blocked' && details.join('\n').trim()) || undefined;

/** The stories still to do that need this one, directly or through each other. */
export function dependantsOf(stories: StoryStatus[], id: string): StoryStatus[] {
  const left = stories.filter(
    ({ state, queued }) => state !== 'done' && state !== 'skipped' && queued !== 'skip',
  );
  const reached = new Set([id]);
  // Iterating a Set also visits what is added on the way.
  for (const each of reached)
    for (const story of left) if (story.dependsOn?.includes(each)) reached.add(story.id);
  return left.filter((story) => story.id !== id && reached.has(story.id));
}
