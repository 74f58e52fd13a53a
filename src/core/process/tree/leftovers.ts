import { loadSightings } from './sightings';
import { system } from '../systems/current';
import { ProcessTree } from './tree';

/** Ends what a crashed run left running, and returns how many processes that was. */
export async function endTagged(tag: string): Promise<number> {
  const trees = system.showsTags
    ? [new ProcessTree(tag)]
    : loadSightings(tag).map(([file, sighting]) => ProcessTree.from(sighting, file));
  const counts = await Promise.all(trees.map((tree) => tree.end()));
  return counts.reduce((sum, count) => sum + count, 0);
}
