import { verifiersOf } from '../start/choose-verifiers';
import type { CheckResult } from '../checks/result';
import { distinct } from '../config/verifier';
import { saveProblems } from '../journal/problems';
import { inEnglish } from '../text/language';
import { oneLine } from '../text/plain';
import { describeProblem } from '../verdict/describe';
import { openProblems, resultsOf } from '../verdict/problems';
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
  const done = workspace.own.readPlan().stories.filter((story) => story.done);
  const verifiers = distinct([...checker.verifiers, ...done.flatMap(verifiersOf)]);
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
  for (const story of done.filter(({ id }) => !spared.includes(id))) {
    const own = failures(resultsOf(verifiersOf(story), results));
    if (own.length === 0) continue;
    reopened.push(story.id);
    await reopenStory(
      context,
      story,
      ['This story was done, but its own check now fails:', ...own.map(inEnglish)].join('\n'),
    );
  }
  return { state: 'red', reopened };
}
