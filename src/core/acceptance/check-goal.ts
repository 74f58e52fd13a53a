import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { parentOf } from '../git/history';
import { diffCommits } from '../git/tree';
import { showChange } from '../guard/show-change';
import { nextId } from '../plan/ids';
import type { NewStory } from '../plan/plan';
import { readAccount } from '../prompt/account';
import { withoutEcho } from '../prompt/claim';
import { type Gap, goalPrompt, readGaps } from '../prompt/goal-check';
import type { PlanGoal } from '../prompt/plan-context';
import { askAgent } from '../run/ask-agent';
import type { Run } from '../run/run';
import type { End } from '../start/request';
import { findStoryCommits } from '../status/story-commits';
import { listed } from '../text/list';
import type { Task } from '../verify/task';
import type { WorkKey } from '../workspace/work';

interface Answer {
  gaps: Gap[];
  account: string;
}

const ROUNDS = 2;
/** An agent that breaks off is asked again. */
const TRIES = 2;

/**
 * Has a read-only agent compare the finished work with the goal, and adds a story for each gap. Gives how the run
 * ends, which is as `complete` if there is none, or undefined if it goes on with the new stories.
 */
export async function checkGoal(run: Run, round: number, complete: End): Promise<End | undefined> {
  const { journal, workspace, agents } = run;
  const goal = workspace.own.readGoal();
  if (!goal || !agents.hasAgent) {
    journal.warn(
      goal
        ? t`The goal check is skipped, because this run calls no agent.`
        : t`The goal check is skipped, because there is no goal. Write it in .ralph/goal.md.`,
    );
    return complete;
  }
  // Every story that is not done by now has been skipped, and is not to come back.
  const skipped = workspace.own.readPlan().stories.flatMap(({ done, title }) => (done ? [] : [title]));
  const found = await findGaps(run, goal);
  if (!found) return { outcome: 'stuck', detail: t`Every story is done, but the goal check gave no answer.` };
  const gaps = found.gaps.filter(({ title }) => !skipped.includes(title));
  if (gaps.length === 0) {
    journal.record({ type: 'goal-met', account: found.account });
    return complete;
  }
  const isAdded = addStories(run, gaps);
  if (isAdded && round < ROUNDS) return undefined;
  return { outcome: 'stuck', detail: t`The goal is not met yet: ${listed(gaps.map(({ title }) => title))}` };
}

async function findGaps(run: Run, goal: PlanGoal): Promise<Answer | undefined> {
  const { journal, workspace, limits } = run;
  const { project, own } = workspace;
  const key: WorkKey = { slot: 'story', subject: 'goal check' };
  await workspace.takeUp(key);
  const { tree } = await workspace.candidate();
  const { stories } = own.readPlan();
  const done = stories.filter((story) => story.done).map((story) => own.keyOf(story));
  const first = [...findStoryCommits(project, done, journal.ledger).values()].at(-1);
  const base = first && (await parentOf(project, first.commit));
  const changes = first ? await diffCommits(project, base, 'HEAD') : [];
  const change = await showChange(
    project,
    tree,
    changes.filter(({ path }) => !own.all.includes(path)),
  );
  const prompt = goalPrompt({ goal, stories, planFile: own.paths.plan ?? '', base, change });
  const task: Task = {
    key,
    aim: { kind: 'approval' },
    verify: [],
    gate: [],
    promise: '',
    prompt: () => prompt,
  };

  let answer: Answer | undefined;
  for (let tries = 0; tries < TRIES && !answer; tries++) {
    limits.requireBudget();
    // It is part of no iteration.
    const attempt = { iteration: 0, ref: journal.newRef('goal') };
    const { reply } = await askAgent(run, task, { role: 'goal', prompt, attempt });
    if (reply.outcome.kind === 'finished' && reply.message.trim())
      answer = {
        gaps: readGaps(reply.message, prompt),
        account: readAccount(withoutEcho(reply.message, prompt)),
      };
  }
  await workspace.forget();
  return answer;
}

/** False if the plan cannot take them. Only words are taken from the agent: no `verify`, and no `mayChange`. */
function addStories({ journal, workspace: { own } }: Run, gaps: Gap[]): boolean {
  const { stories: known } = own.readPlan();
  const stories: NewStory[] = [];
  for (const { title, description } of gaps)
    stories.push({ id: nextId([...known, ...stories], title), title, description, isGap: true });
  try {
    own.addStories(stories);
  } catch (error) {
    if (!(error instanceof RalphError) || error.code !== 'plan') throw error;
    journal.warn(`${error.message} ${error.remedy}`);
    return false;
  }
  const { stories: all } = own.readPlan();
  journal.record({
    type: 'gaps-added',
    stories: all.slice(known.length).map(({ id, title }) => ({ id, title })),
    open: all.filter(({ done }) => !done).length,
  });
  return true;
}
