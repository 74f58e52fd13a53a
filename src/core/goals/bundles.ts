import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { readBundle, writeBundle } from '../git/bundle';
import { readHead } from '../git/head';
import { setRef } from '../git/kept';
import { forbiddenBy } from '../guard/fence';
import type { Outcome } from '../journal/events';
import { abridge, attemptRef, beginAttempt, endAttempt } from '../loop/attempt';
import { parkedRef } from '../loop/park';
import { newRef, type Session } from '../loop/session';
import type { Site } from '../loop/site';
import { dropWork } from '../loop/work';
import { readyStories } from '../plan/pick';
import type { Story } from '../plan/plan';
import { listFolder } from '../process/files';
import { oneLine } from '../text/plain';
import { Backlog } from './backlog';
import { conduct, type RunOptions } from './conduct';
import { type Arrival, Landing } from './landing';
import { prepareGround } from './prepare';
import type { Ending, RunRequest } from './request';
import { runLoop } from './run';

// Stories on several machines: each works on one and writes a git bundle, and one lands them all.

type Where = Omit<RunRequest, 'goal'>;

/** The most jobs that a GitHub Actions matrix may have. */
const MATRIX_LIMIT = 256;

const inFreshClone = (where: Where, story?: string): RunRequest => ({
  ...where,
  goal: { kind: 'stories', story },
  flags: { ...where.flags, branch: 'current' },
  fresh: true,
});

/** The ready stories, by their places in the plan. Numbers, unlike ids, are safe wherever a workflow puts them. */
export async function listReady(where: Where): Promise<number[]> {
  const stories = (await prepareGround(inFreshClone(where))).plan?.stories ?? [];
  return readyStories(stories, () => undefined)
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
  const { project, plan } = await prepareGround(inFreshClone(where));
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
  if (done) {
    fs.mkdirSync(folder, { recursive: true });
    await writeBundle(project, path.join(folder, `story-${place}.bundle`), start);
  }
  return outcome;
}

/** Lands the bundles in `folder` through the queue that parallel jobs use. One that does not land is parked. */
export function landBundles(where: Where, folder: string, options: RunOptions): Promise<Outcome> {
  const files = listFolder(folder).filter((file) => file.endsWith('.bundle'));
  return conduct(inFreshClone(where), options, {
    prepare: async (request) => ({
      ...(await prepareGround(request)),
      agent: { name: t`none: the work comes in bundles` },
    }),
    pursue: (_, session, site) => landAll(session, site, files),
    facts: { maxIterations: files.length },
  });
}

async function landAll(session: Session, site: Site, files: string[]): Promise<Ending> {
  const arrivals = await readArrivals(session, site, files);
  const landing = new Landing(session, site);
  const ready = readyStories(site.readPlan().stories, () => undefined);
  let iteration = 0;
  for (const story of ready) {
    const arrival = arrivals.get(oneLine(story.id));
    if (arrival) await landOne(landing, story, arrival, ++iteration);
  }
  const ending = await new Backlog(session, site).close();
  return ending ?? { outcome: 'stuck', detail: t`The final gate opened a story again.` };
}

async function readArrivals(
  { journal, config }: Session,
  site: Site,
  files: string[],
): Promise<Map<string, Arrival>> {
  const arrivals = new Map<string, Arrival>();
  const isForbidden = forbiddenBy(config);
  for (const file of files) {
    const ref = newRef(journal, 'bundle');
    const trailers = await readBundle(site.project, file, ref);
    const story = trailers?.get('Ralph-Story');
    if (story === undefined)
      journal.warn(t`${path.basename(file)} holds no story for this history, and is left out.`);
    else if ((await site.changes(`${ref}^`, ref)).some((change) => isForbidden(change.path))) {
      journal.warn(t`${path.basename(file)} changes files that may not be changed, and is left out.`);
    } else arrivals.set(story, { ref, claimed: true, explanation: trailers?.get('Ralph-Tests-Changed') });
  }
  return arrivals;
}

async function landOne(landing: Landing, story: Story, arrival: Arrival, iteration: number): Promise<void> {
  const scene = { ...(await landing.takeUp(story, 0)), iteration };
  const { session, site } = scene;
  const begun = beginAttempt(scene);
  await setRef(site.project, attemptRef(scene), arrival.ref);
  const landed = await landing.land(scene, arrival);
  endAttempt(scene, begun, landed, { message: '', usage: {} });

  const verdict = abridge(landed.verdict);
  if (verdict.kind === 'accepted') return;
  const ref = parkedRef(story.id, arrival.ref);
  await setRef(site.project, ref, arrival.ref);
  session.journal.record({
    type: 'story-moved',
    story: site.keyOf(story),
    standing: { state: 'parked', reason: verdict.reason, ref },
  });
  dropWork(site.project, 'story');
}
