import type { Failure } from '../error';
import { toFailure } from '../text/failure';
import { readNamedFile } from '../text/text-file';
import { inspect, MAX_MEGABYTES, openDocument } from './document';
import type { Plan } from './plan';
import { planOf, recentPlan } from './recent';

export function readPlan(file: string): Plan {
  return parsePlan(file, readNamedFile('plan', file, MAX_MEGABYTES));
}

/** Reads a plan in any of its shapes. Throws a `RalphError` at the first fault. */
export function parsePlan(file: string, bytes: Buffer): Plan {
  return recentPlan(file, bytes) ?? planOf(openDocument(file, bytes));
}

/** All that is wrong with a plan, in file order. */
export function planFaults(file: string, bytes: Buffer): Failure[] {
  const result = recentPlan(file, bytes) ?? inspect(file, bytes);
  return Array.isArray(result) ? result.map(toFailure) : [];
}
