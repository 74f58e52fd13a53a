import { ProcessTree } from './tree';

/** Ends what a crashed run left running, and returns how many processes that was. Finds none on Windows. */
export function endTagged(tag: string): Promise<number> {
  return new ProcessTree(tag).end();
}
