import type { CheckResult } from '../checks/result';
import { filesOf } from '../git/files';
import { beforeOf, diffTrees, overlay, pathsOf, type TreeEntry } from '../git/tree';
import { textsOf } from '../guard/mutants/of-changes';
import { manifestFormat } from '../guard/originals/manifests/formats';
import { isTestFile } from '../guard/originals/tests';
import { matcher } from '../text/globs';
import { failuresOf } from '../verdict/authored-tests';
import type { Authored } from '../verdict/facts';
import { isWorthPursuing, judge } from '../verdict/judge';
import { runOfOwnTests } from '../verdict/own-tests';
import { labelOf } from '../verdict/results/problems';
import { tryOwnTests } from '../verify/proof';
import type { Task } from '../verify/task';

/**
 * Holds the worker to the author's tests. Where it has left all the checks alone, the usual stages say it all.
 * Otherwise they run, and are tried for proof, as the author left them.
 */
export const examineTests: Task['examine'] = async (context, { story, candidate, originals, facts }) => {
  const { project, notes } = context.workspace;
  const { tests } = notes;
  if (!tests || tests.state === 'writing' || facts.aim.kind === 'approval') return undefined;
  if (tests.state === 'none') return { untestable: tests.why };

  const written = await overlay(project, candidate.base, tests.files);
  const files = await diffTrees(project, candidate.base, written);
  const texts = await textsOf(files, { ...candidate, after: filesOf(project, written, tests.files) });
  // The worker may well have to add a reference to a test project.
  const isAuthors = (path: string): boolean => pathsOf(files).includes(path) && !manifestFormat(path);
  const workers = await diffTrees(project, written, candidate.tree);
  const others = originals.filter(({ path }) => !isAuthors(path));
  const changed = [...others, ...beforeOf(workers.filter(({ path }) => isAuthors(path)))];
  const added = beforeOf(workers.filter(({ kind, path }) => kind === 'added' && isTestFile(path)));
  const authored: Authored = {
    files,
    texts,
    failed: tests.isEdited ? undefined : tests.failed,
    isDisputed: facts.explained && others.length === 0,
    ownsProof: changed.length + added.length === 0,
  };
  const loose = { ...authored, failed: undefined };
  // Whoever calls a test wrong may well not claim the story.
  const isDue = isWorthPursuing({ ...facts, authored: loose, claimed: facts.claimed || facts.explained });
  // They have been run on the old code already.
  const known = tests.hasAsserted && !tests.isEdited ? { shown: 'old-code' as const } : undefined;
  if (authored.ownsProof) return { authored, proof: known };
  if (!isDue) return { authored };

  const verifiers = facts.checks.flatMap((one) => (labelOf(one) in tests.failed ? [one.verifier] : []));
  const runWith = async (entries: TreeEntry[]): Promise<CheckResult[]> => {
    const run = (): Promise<{ results: CheckResult[] }> =>
      context.checker.run(verifiers, 'originals', facts.baseline);
    return (await context.workspace.withSwapped(entries, run)).results;
  };
  const standIns = [...changed, ...added];
  const asWritten = await runWith(standIns);
  if (failuresOf(authored, facts.baseline, asWritten).length > 0) {
    if (changed.length === 0) return { authored };
    if (pathsOf(changed).every(matcher(story?.mayChange ?? []))) return { authored: loose };
    // They may need a new file that is only named like a test.
    return { authored: { ...authored, asWritten: added.length > 0 ? await runWith(changed) : asWritten } };
  }

  const held = { ...authored, asWritten };
  const asAuthored = { ...facts, checks: asWritten };
  const run = runOfOwnTests(asAuthored);
  if (!run?.count || judge({ ...facts, authored: held }).kind !== 'accepted') return { authored: held };
  const code = candidate.changes.filter(({ path }) => !isTestFile(path) && !pathsOf(changed).includes(path));
  const proof =
    known ??
    (await tryOwnTests(context, { candidate, facts: asAuthored }, run.result, {
      tests: files,
      code,
      standIns,
    }));
  return proof.shown ? { authored: { ...held, ownsProof: true }, proof } : { authored: held };
};
