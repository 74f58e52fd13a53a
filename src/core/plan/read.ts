import fs from 'node:fs';
import { t } from '@vscode/l10n';
import { type Failure, RalphError, systemCode } from '../error';
import { toFailure } from '../text/failure';
import { inspect, openDocument, sizeFault } from './document';
import type { Plan } from './plan';
import { planOf, recentPlan } from './recent';

export function readPlan(file: string): Plan {
  return parsePlan(file, readPlanBytes(file));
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

function readPlanBytes(file: string): Buffer {
  const remedy = t`Check the path, and that you may read the file.`;
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) throw new RalphError('plan', t`The plan is not a file.`, remedy, { file });
    const tooLarge = sizeFault(file, stats.size);
    if (tooLarge) throw tooLarge;
    return fs.readFileSync(file);
  } catch (error) {
    const code = error instanceof RalphError ? undefined : systemCode(error);
    if (code === undefined) throw error;
    const message = code === 'ENOENT' ? t`The plan does not exist.` : t`The plan cannot be read (${code}).`;
    throw new RalphError('plan', message, remedy, { file });
  }
}
