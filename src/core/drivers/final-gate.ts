import type { CheckResult } from '../checks/result';
import { distinct } from '../config/verifier';
import { saveProblems } from '../journal/problems';
import { bindingChecks } from '../start/binding-checks';
import { inEnglish } from '../text/language';
import { oneLine } from '../text/plain';
import { describeProblem } from '../verdict/describe';
import { openProblems, resultsOf } from '../verdict/results/problems';
import { measureProject } from '../verify/baseline';
import type { Verification } from '../verify/task';
import { reopenStory } from './story-task';

const FAILURES_NAMED = 50;

/**
 * Runs every verifier, and the `verify` of every done story. A story whose check has broken is opened again,
 * unless it is among the `spared`.
 */
export async function finalGate(
  context: Verification,
  spared: string[],
): Promise<{ state: 'green' | 'unverified' | 'red'; reopened: string[] }> {
  const { config, journal, workspace, checker } = context;
  // Work on a story that is no longer open is in no commit, and must not make the gate green.
  await workspace.shelve();
  if (config.baseline === 'tolerate') await measureProject(context);
  const { project, own: files } = workspace;
  const done = bindingChecks(
    project,
    files.readPlan().stories,
    (story) => files.keyOf(story),
    journal.ledger,
  );
  const verifiers = distinct([...checker.verifiers, ...[...done.values()].flat()]);
  const { results } = await checker.run(verifiers, 'gate', workspace.memory.verified?.results);
  const failures = (some: CheckResult[]): string[] =>
    openProblems(some, checker.tolerated)
      .slice(0, FAILURES_NAMED)
      .map((problem) => oneLine(describeProblem(problem), 300));
  const all = failures(results);
  saveProblems(journal.dir, results);
  journal.record({ type: 'gate-ended', green: all.length === 0, failures: all });
  if (all.length === 0) return { state: results.length > 0 ? 'green' : 'unverified', reopened: [] };

  const reopened: string[] = [];
  for (const [story, checks] of done) {
    const own = failures(resultsOf(checks, results));
    if (own.length === 0 || spared.includes(story.id)) continue;
    reopened.push(story.id);
    await reopenStory(
      context,
      story,
      ['This story was done, but its own check now fails:', ...own.map(inEnglish)].join('\n'),
    );
  }
  return { state: 'red', reopened };
}
