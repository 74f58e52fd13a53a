import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import type { AgentAction } from '../../agents/reply';
import { resolveAgent } from '../../agents/resolve';
import { detectVerifiers } from '../../checks/detect/detect';
import { findBrowser } from '../../checks/page/find-browser';
import type { CheckResult } from '../../checks/result';
import { everyTime } from '../../config/verifier';
import { RalphError } from '../../error';
import { addStories, createPlan } from '../../plan/edit';
import { planForDrafts } from '../../plan/find/locate';
import { placeAfter } from '../../plan/ids';
import type { NewStory, Plan, Story } from '../../plan/plan';
import { readPlan } from '../../plan/read';
import { withSandbox } from '../../sandbox/sandbox';
import { decodeText } from '../../text/decode';
import { oneLine } from '../../text/plain';
import { noVerifier, type Trial, tryVerifier, verifierFault } from '../trial';
import { watchForChanges } from './changed-files';
import { openIssues, storyForIssue } from './issues';
import { askPlanner } from './planner';
import { type Grouping, storiesForProblems } from './problem-stories';

/** Stories that are ready to be shown, and not saved yet. */
export interface Draft {
  /** The plan as it would be with them. Its `warnings` include those about the drafting. */
  plan: Plan;
  added: Story[];
  /** The user's words, if the stories were drafted from a goal. */
  goal?: string;
}

/** Aborting its signal rejects with the reason. */
interface DraftRequest extends Trial {
  /** It need not exist yet. */
  planFile?: string;
}

/** Has a read-only agent break a goal into stories. */
export async function draftFromGoal(
  request: DraftRequest & { goal: string; onAction?: (action: AgentAction) => void },
): Promise<Draft> {
  const { root, config, goal } = request;
  if (!goal.trim()) throw new RalphError('usage', t`The goal is empty.`, t`Say what should be built.`);
  const file = planFileOf(request);
  const existing = currentPlan(file)?.stories ?? [];
  const agent = resolveAgent(config.agent, root);
  const verifiers = config.verifiers ?? detectVerifiers(root);

  // Nothing can make a custom agent read-only, and the user may be editing too: so tell, and undo nothing.
  const changes = watchForChanges(root, file);
  const notices = (): string[] => {
    const files = oneLine(changes().join(', '), 500);
    return files ? [t`These files changed while ${agent.name} was meant only to read: ${files}.`] : [];
  };
  try {
    const brief = { goal, existing, verifiers, hasBrowser: !!findBrowser(), testsFirst: config.testsFirst };
    const stories = await withSandbox({ root, sandbox: config.sandbox }, () =>
      askPlanner(agent, brief, request),
    );
    const { plan, added } = draftOf(file, stories);
    return { plan: { ...plan, warnings: [...plan.warnings, ...notices()] }, added, goal };
  } catch (error) {
    if (error instanceof RalphError) error.message = [error.message, ...notices()].join(' ');
    throw error;
  }
}

/** Runs the verifiers, and makes a story of each file or diagnostic code that has problems. */
export async function draftFromProblems(
  request: DraftRequest & { by: Grouping; keepsVerifiers?: boolean },
): Promise<Draft> {
  const { root, config, by, signal } = request;
  const file = planFileOf(request);
  const open = new Set(currentPlan(file)?.stories.flatMap(({ title, done }) => (done ? [] : title)));
  // A story is not judged by a verifier of the final gate, so that one's problems cannot be a target.
  const verifiers = everyTime(config.verifiers ?? detectVerifiers(root));
  if (verifiers.length === 0) throw noVerifier();

  const results: CheckResult[] = [];
  for (const verifier of verifiers) {
    const result = await tryVerifier(verifier, request);
    signal?.throwIfAborted();
    const fault = verifierFault(result);
    if (fault) throw fault;
    results.push(result);
  }
  const stories = storiesForProblems(results, by, request.keepsVerifiers);
  if (stories.length === 0) {
    const remedy = t`Plan from a goal instead, or add a stricter verifier.`;
    throw new RalphError('plan', t`The verifiers report no problems.`, remedy);
  }
  const unplanned = stories.filter(({ title }) => !open.has(title));
  if (unplanned.length === 0) {
    const message = t`The plan already has a story for every problem.`;
    throw new RalphError('plan', message, t`Start the loop.`, { file });
  }
  return draftOf(file, unplanned);
}

/** Makes a story of each open GitHub issue that the plan has none for. Undefined if there is no such issue. */
export async function draftFromIssues(
  request: DraftRequest & { label?: string },
): Promise<Draft | undefined> {
  const file = planFileOf(request);
  const planned = new Set(currentPlan(file)?.stories.map(({ issue }) => issue));
  const issues = await openIssues(request.root, request.label, request.signal);
  // One that is opened meanwhile shifts the pages, and another then comes twice.
  const stories = issues
    .filter(({ number }) => !planned.has(number) && planned.add(number))
    .map(storyForIssue);
  return stories.length > 0 ? draftOf(file, stories) : undefined;
}

/** The plan in `file` as it would be with `stories`. */
export function draftOf(file: string, stories: readonly NewStory[]): Draft {
  const current = currentPlan(file);
  const placed = placeAfter(current?.stories ?? [], stories);
  const plan = current ? addStories(current, placed) : createPlan(file, placed);
  return { plan, added: plan.stories.slice(-placed.length) };
}

function planFileOf({ root, planFile }: DraftRequest): string {
  return path.resolve(root, planFile ?? planForDrafts(root));
}

/** A file that holds nothing yet is as good as none. Any other that is no plan is an error, and stays. */
function currentPlan(file: string): Plan | undefined {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  const isBlank =
    stats?.isFile() && stats.size < 100 && /^[\s[\]{}]*$/.test(decodeText(fs.readFileSync(file)));
  return stats && !isBlank ? readPlan(file) : undefined;
}
