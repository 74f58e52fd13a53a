import { textOf } from '../../text/tree';
import type { Written } from './read';

/** More than a plan has stories, so that a place in the file fits between two groups. */
const PLACES = 100_000;

/** Stages for stories in numbered groups. One without a group runs alone, after all that stand above it. */
export function stagesOf(groups: readonly (number | undefined)[]): (number | undefined)[] {
  if (groups.every((group) => group === undefined)) return [];
  let latest = -1;
  return groups.map((group, index) => {
    latest = Math.max(latest, group ?? latest);
    return group ?? latest + (index + 1) / PLACES;
  });
}

/** ralphy's `parallel_group`: a group begins when the lower ones are done. 0 is no group. */
export function assignGroups(written: readonly Written[]): void {
  const groups = written.map(({ parts }) => Number(textOf(parts.group?.value)));
  const stages = stagesOf(groups.map((group) => (group > 0 ? group : undefined)));
  if (stages.length > 0) for (const [index, { story }] of written.entries()) story.stage = stages[index];
}
