import path from 'node:path';
import { t } from '@vscode/l10n';
import { testsOutcomeIn } from '../acceptance/landed-tests';
import { loadConfig } from '../config/load';
import { RalphError } from '../error';
import { readBundle, writeBundle } from '../git/branches/bundle';
import { readHead } from '../git/head';
import { changedFiles } from '../git/history';
import { setRef } from '../git/kept';
import { fromGitPath } from '../git/project';
import { pathsOf } from '../git/tree';
import { forbiddenBy } from '../guard/fence';
import { abridge } from '../journal/attempt';
import type { Outcome } from '../journal/events';
import { findProject } from '../journal/locate';
import { parkedRef } from '../journal/prune';
import { readyStories, skippedIn } from '../plan/pick';
import type { Story } from '../plan/plan';
import { listFolder } from '../process/files';
import { unquoteAccount } from '../prompt/account';
import { recordStart } from '../run/attempt';
import { startRun, withRun, withTree } from '../run/lifecycle';
import type { Run } from '../run/run';
import { prepareWithoutAgent } from '../start/prepare';
import type { End, RunOptions, RunRequest } from '../start/request';
import { trailerText } from '../status/story-commits';
import { inert } from '../text/inert';
import type { TestsOutcome } from '../verdict/authored-tests';
import { Landing } from './landing';
import { runLoop } from './run-loop';
import { StoryQueue } from './story-queue';

// Stories on several machines: each works on one and writes a git bundle, and one lands them all.

type Where = Omit<RunRequest, 'goal'>;

/** A story's work from a bundle. The parent of `ref` is the tree on which it was done. */
interface Bundled {
  message: string;
  ref: string;
  testsChanged?: string;
  testsFirst?: string;
  tests: TestsOutcome;
}

/** The most jobs that a GitHub Actions matrix may have. */
const MATRIX_LIMIT = 256;

/** A workflow's token may not push a change here, so one story that made one would cost the whole pull request. */
const WORKFLOWS = '.github/workflows';

function inFreshClone(where: Where, story?: string): RunRequest {
  const project = findProject(where.cwd);
  const { protect } = loadConfig(project.root, where.flags, where.settings);
  return {
    ...where,
    goal: { kind: 'stories', story },
    flags: { ...where.flags, branch: 'current', protect: [...protect, fromGitPath(project, WORKFLOWS)] },
    fresh: true,
  };
}

/** The ready stories, by their places in the plan. Numbers, unlike ids, are safe wherever a workflow puts them. */
export async function listReady(where: Where): Promise<number[]> {
  const stories = (await prepareWithoutAgent(inFreshClone(where))).plan?.stories ?? [];
  return readyStories(stories, skippedIn(stories))
    .slice(0, MATRIX_LIMIT)
    .map((story) => stories.indexOf(story) + 1);
}

/** Works on the story at that place, and writes a bundle into `folder` if it gets done. */
export async function workToBundle(
  where: Where,
  place: number,
  folder: string,
  options: RunOptions,
): Promise<Outcome> {
  const { project, plan } = await prepareWithoutAgent(inFreshClone(where));
  const story = plan?.stories[place - 1];
  const { commit: start } = await readHead(project);
  if (!story || story.done || start === undefined) {
    throw new RalphError(
      'usage',
      t`There is no open story at place ${place} in the plan.`,
      t`Use a number that "ralph-loop ci list" prints.`,
    );
  }
  let done = false as boolean;
  const outcome = await runLoop(inFreshClone(where, story.id), {
    ...options,
    onEntry(entry) {
      done ||= entry.type === 'story-moved' && entry.standing.state === 'done';
      options.onEntry(entry);
    },
  });
  if (done) await writeBundle(project, path.join(folder, `story-${place}.bundle`), start);
  return outcome;
}

/** Lands the bundles in `folder` as parallel jobs land their work. One that does not land is parked. */
export function landBundles(where: Where, folder: string, options: RunOptions): Promise<Outcome> {
  const files = listFolder(folder).filter((file) => file.endsWith('.bundle'));
  const facts = { agent: t`none: the work comes in bundles`, maxIterations: files.length };
  return withTree(where, options, async (tree) => {
    const started = await startRun(tree, inFreshClone(where), prepareWithoutAgent, facts);
    return (await withRun(tree, started, (run) => landAll(run, files))).outcome;
  });
}

async function landAll(run: Run, files: string[]): Promise<End> {
  const bundles = await readBundles(run, files);
  const landing = new Landing(run);
  let iteration = 0;
  const { stories } = run.workspace.own.readPlan();
  for (const story of readyStories(stories, skippedIn(stories))) {
    const bundled = bundles.get(trailerText(story.id));
    if (bundled) await landOne(run, landing, story, { ...bundled, iteration: ++iteration });
  }
  return (
    (await new StoryQueue(run).close()) ?? {
      outcome: 'stuck',
      detail: t`The final gate opened a story again.`,
    }
  );
}

async function readBundles(
  { journal, config, workspace: { project, own } }: Run,
  files: string[],
): Promise<Map<string, Bundled>> {
  const bundles = new Map<string, Bundled>();
  const isForbidden = forbiddenBy(config);
  for (const file of files) {
    const ref = journal.newRef('bundle');
    const { body = '', trailers } = (await readBundle(project, file, ref)) ?? {};
    const story = trailers?.get('Ralph-Story');
    if (story === undefined)
      journal.warn(t`${path.basename(file)} holds no story for this history, and is left out.`);
    else if (
      pathsOf(await changedFiles(project, ref)).some((one) => !own.all.includes(one) && isForbidden(one))
    )
      journal.warn(t`${path.basename(file)} changes files that may not be changed, and is left out.`);
    else
      bundles.set(inert(story), {
        ref,
        message: unquoteAccount(body),
        testsChanged: trailers?.get('Ralph-Tests-Changed'),
        testsFirst: trailers?.get('Ralph-Tests-First'),
        tests: testsOutcomeIn(trailers),
      });
  }
  return bundles;
}

async function landOne(
  run: Run,
  landing: Landing,
  story: Story,
  { ref, iteration, message, tests, ...said }: Bundled & { iteration: number },
): Promise<void> {
  const { workspace, checker } = run;
  const task = await landing.takeUp(story, 0);
  const attempt = recordStart(run, task, iteration);
  await setRef(workspace.project, attempt.ref, ref);
  const landed = await landing.land(task, {
    claim: { promised: true, ...said },
    message,
    usage: {},
    attempt,
    tests,
  });
  const verdict = abridge(landed.verdict);
  if (verdict.kind === 'accepted') return;
  const parked = parkedRef(story.id, ref);
  await setRef(workspace.project, parked, ref);
  await workspace.park(workspace.own.keyOf(story), {
    state: 'parked',
    reason: verdict.reason,
    ref: parked,
    verifiers: checker.verifiers,
  });
}
