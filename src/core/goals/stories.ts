import { bringBack } from '../loop/bring-in';
import { iterate } from '../loop/iterate';
import type { Run } from '../loop/limits';
import type { Site } from '../loop/site';
import { storyTask } from '../loop/story-task';
import { takeUp } from '../loop/take-up';
import type { Backlog } from './backlog';
import type { Ending } from './request';

/** One story at a time, until none is open and the final gate has had its say. */
export async function runStories(run: Run, site: Site, backlog: Backlog): Promise<Ending> {
  for (;;) {
    const next = await backlog.next();
    if ('outcome' in next) return next;
    const iteration = run.limits.next();
    const scene = { ...(await takeUp(run.session, site, storyTask(site, next))), iteration };
    await bringBack(scene);
    const result = await iterate(run, scene);
    if (result) await backlog.after(scene, result.verdict);
  }
}
