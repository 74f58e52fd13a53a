import { addUsage } from '../agents/usage';
import type { Ledger } from '../journal/ledger';
import { inOrder, waitingStories } from '../plan/pick';
import type { Plan } from '../plan/plan';
import type { PlanStatus, RunStatus, StoryStatus } from './status';

export type Aside = (id: string) => 'parked' | 'review' | 'skipped' | undefined;

/** Which of the plan's open stories have been set aside, and how. */
export function asideIn(plan: Plan, path: string, ledger: Ledger): Aside {
  const aside = new Map<string, ReturnType<Aside>>();
  for (const { id, title, skipped } of plan.stories.filter(({ done }) => !done)) {
    const state = ledger.standing({ plan: path, id, title })?.state ?? 'done';
    // An optional story is left out only until the user asks for it.
    if (skipped && (skipped !== 'optional' || state === 'done')) aside.set(id, 'skipped');
    else if (state !== 'done' && state !== 'open') aside.set(id, state);
  }
  return (id) => aside.get(id);
}

/** The plan's marker says what is done; the ledger says on what evidence, and what became of the rest. */
export function planStatus(plan: Plan, path: string, ledger: Ledger, run?: RunStatus): PlanStatus {
  const aside = asideIn(plan, path, ledger);
  const waiting = waitingStories(plan.stories, aside);
  const running = new Set(run?.plan === path ? run.active.map((activity) => activity.story) : []);

  const stories = inOrder(plan.stories).map(({ id, title, criteria, line, done }): StoryStatus => {
    const standing = ledger.standing({ plan: path, id, title });
    const attempts = ledger.attempts({ plan: path, id, title });
    const story = {
      id,
      title,
      state: 'open' as const,
      evidence: null,
      criteria,
      line,
      attempts,
      ms: attempts.reduce((sum, attempt) => sum + attempt.ms, 0),
      usage: attempts.map((attempt) => attempt.usage).reduce(addUsage, {}),
    };
    if (running.has(id)) return { ...story, state: 'running' };
    if (done) return { ...story, ...(standing?.state === 'done' ? standing : { state: 'done' }) };
    const state = aside(id);
    if (state) return { ...story, ...(standing?.state === state && standing), state };
    return waiting.has(id) ? { ...story, state: 'waiting', waitingFor: waiting.get(id) } : story;
  });
  return { path, stories, forUser: plan.forUser, warnings: plan.warnings };
}
