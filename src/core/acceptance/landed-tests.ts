import type { TestsOutcome } from '../verdict/authored-tests';
import type { Facts } from '../verdict/facts';
import type { Task } from '../verify/task';

// Work that lands from another tree has been held to its author's tests there. It brings along only the outcome.

/** Stands in for `examineTests` where the work lands. */
export const examineLanded =
  ({ ownsProof, untestable }: TestsOutcome = {}): Task['examine'] =>
  () =>
    Promise.resolve({
      untestable,
      ...(ownsProof !== undefined && {
        authored: { files: [], texts: { before: '', after: '' }, ownsProof },
      }),
    });

/** A bundle has only its commit to say it in. */
export function testsTrailers({ authored, untestable }: Facts): Record<string, string> {
  if (authored) return { 'Ralph-Tests-Author': 'a separate call, before the work' };
  return untestable === undefined ? {} : { 'Ralph-Untestable': untestable };
}

export const testsOutcomeIn = (trailers?: Map<string, string>): TestsOutcome => ({
  ownsProof: trailers?.has('Ralph-Tests-Author') ? trailers.get('Ralph-Evidence') === 'proven' : undefined,
  untestable: trailers?.get('Ralph-Untestable'),
});
