import path from 'node:path';
import type { Verifier } from '../config/config';
import { folderOf } from '../git/branches/worktree';
import { fileAt } from '../git/history';
import { fromRoot, type Project } from '../git/project';
import type { Entry, StoryKey } from '../journal/events';
import type { Journal } from '../journal/journal';
import { latestRun } from '../journal/locate';
import { readLedger } from '../journal/past-runs';
import { findPlans } from '../plan/find/locate';
import type { Story } from '../plan/plan';
import { parsePlan } from '../plan/read';
import { readIfPresent } from '../process/files';
import { bindingChecks } from '../start/binding-checks';
import type { RunRequest } from '../start/request';
import type { RunStatus, Status } from '../status/status';
import { planStatus } from '../status/stories';

/** What was done on a branch. */
export interface Review {
  branch: string;
  /** Where it is checked out. */
  folder?: Project;
  status: Status;
  stories: readonly Story[];
  /** The done stories' own checks. */
  checks: Verifier[];
  /** What became of each story. */
  history: Entry[];
}

/** The plan is read as the branch has it: in its folder, or with none in its last commit. */
export async function readReview(
  home: Project,
  branch: string,
  runs: RunStatus[],
  { cwd, planFile }: Pick<RunRequest, 'cwd' | 'planFile'>,
): Promise<Review> {
  const folder = await folderOf(home, branch);
  const project = folder ?? home;
  const run = runs.find((one) => one.branch === branch && [one.origin, one.root].includes(home.root)) ?? null;
  const ledger = readLedger(project.store, latestRun(project, project.store));
  const history = ledger.entries();
  const named = planFile === undefined ? run?.plan : fromRoot(home.root, path.resolve(cwd, planFile));
  const name = named ?? history.findLast((entry) => entry.type === 'plan-read')?.plan ?? onlyPlanIn(project);
  const file = path.resolve(project.root, name ?? '');
  const committed =
    folder || name === undefined ? undefined : await fileAt(home, `refs/heads/${branch}`, name);
  const bytes = name === undefined ? undefined : (committed ?? readIfPresent(file));
  const review = { branch, folder, history };
  if (name === undefined || !bytes)
    return { ...review, status: { run, runs, plan: null }, stories: [], checks: [] };
  const plan = parsePlan(file, bytes);
  const edition = ledger.editionOf(name, plan.stories);
  const keyOf = ({ id, title }: Story): StoryKey => ({ plan: name, edition, id, title });
  return {
    ...review,
    status: { run, runs, plan: planStatus(plan, name, ledger, { project }) },
    stories: plan.stories,
    checks: [...bindingChecks(project, plan.stories, keyOf, ledger).values()].flat(),
  };
}

function onlyPlanIn({ root }: Project): string | undefined {
  const [only, ...more] = findPlans(root);
  return only === undefined || more.length > 0 ? undefined : fromRoot(root, path.resolve(root, only));
}

/** Tells another folder's journal what became of each story, so that it outlasts the worktree. What is newer there stays. */
export function handOver({ history }: Review, journal: Journal): void {
  const keyOf = (entry: Entry): string =>
    'story' in entry && entry.story ? [entry.story.plan, entry.story.edition, entry.story.id].join('\0') : '';
  const known = new Map(journal.ledger.entries().map((entry) => [keyOf(entry), entry.at]));
  const news = history.filter((entry) => entry.at > (known.get(keyOf(entry)) ?? 0));
  if (news.length === 0) return;
  for (const entry of [...news, ...history.filter(({ type }) => type === 'plan-read')]) journal.record(entry);
}
