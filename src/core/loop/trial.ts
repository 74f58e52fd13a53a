import type { CheckResult } from '../checks/result';
import type { Facts } from '../verdict/facts';
import { withOldNames } from '../verdict/problems';
import type { Survey } from './survey';
import type { Scene } from './task';

/** One piece of work on its way over the hurdles. Each adds what it learns. */
export interface Trial {
  scene: Scene;
  change: Survey;
  /** The results on the files as the agent left them. */
  checks: CheckResult[];
  facts: Facts;
}

export function openTrial(scene: Scene, change: Survey, checks: CheckResult[], claimed: boolean): Trial {
  const { session, task, work } = scene;
  const { renames } = change;
  const facts: Facts = {
    aim: task.aim,
    baseline: work.baseline,
    tolerated: session.tolerated ?? [],
    // Problems go by their files' old names, so to the verdict a renamed file is a modified one.
    changes: change.changes.map((one) => (renames.has(one.path) ? { ...one, kind: 'modified' } : one)),
    suppressed: change.suppressed.map((file) => [...renames].find(([, to]) => to === file)?.[0] ?? file),
    checks: withOldNames(checks, renames),
    editedTests: change.editedTests,
    editedOwnCheck: change.editedOwnCheck,
    foundNewCase: change.foundNewCase,
    claimed,
    explained: work.explanation !== undefined,
  };
  return { scene, change, checks, facts };
}
