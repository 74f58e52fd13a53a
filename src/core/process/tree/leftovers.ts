import { loadSightings } from './sightings';
import { ProcessTree } from './tree';

/** Ends what a crashed run left running, and returns how many processes that was. */
export async function endTagged(tag: string): Promise<number> {
  const seen = await Promise.all(loadSightings(tag).map((sighting) => ProcessTree.from(sighting).end()));
  return seen.reduce((sum, count) => sum + count, await new ProcessTree(tag).end());
}
