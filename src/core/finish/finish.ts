import path from 'node:path';
import { t } from '@vscode/l10n';
import { proposeSetupCommand } from '../checks/detect/dependencies';
import { worktreesFolder } from '../git/branches/worktree';
import { ignoredSourceIn } from '../guard/uncommittable';
import { ownFilesOf } from '../merge/checkouts';
import { type LockedTree, withTree } from '../run/lifecycle';
import { withSandbox } from '../sandbox/sandbox';
import type { RunOptions } from '../start/request';
import { problemCount } from '../status/wording';
import { matcher } from '../text/globs';
import { listed } from '../text/list';
import { checkCommit } from './check';
import { moveBase, trialMerge } from './merge';
import { type Finishing, isMerged, requireBase } from './prepare';
import { preparePullRequest } from './pull-request';

export type FinishStep = 'check' | 'merge' | 'pr';

/** How finishing went, which `sentences` say to the user. After `red` nothing has changed. */
export type Finished = { sentences: string[] } & (
  | { kind: 'green' }
  /** With `lacksSetup`, the likeliest cause is that nothing installs the dependencies. */
  | { kind: 'red'; failures: string[]; lacksSetup?: boolean }
  /** `spent` are the worktrees with which nothing would be lost. */
  | { kind: 'merged'; spent: string[] }
  | { kind: 'pull-request'; url: string }
);

/** Holds the branch's folder, and confines whatever `use` runs if the sandbox is on. */
export function withBranch<T>(
  { home, source, config }: Finishing,
  options: RunOptions,
  use: (tree: LockedTree) => Promise<T>,
): Promise<T> {
  return withTree({ cwd: source.root }, options, (tree) => {
    const warn = (text: string): void => tree.holderOf(source).journal.warn(text);
    return withSandbox({ root: home.root, sandbox: config.sandbox, warn }, () => use(tree));
  });
}

/** Checks the branch in a clean checkout, and if it is green takes the `step`. */
export function finish(finishing: Finishing, step: FinishStep, options: RunOptions): Promise<Finished> {
  const { source, branch, commit } = finishing;
  return withBranch(finishing, options, async (tree) => {
    if (step === 'merge') return merge(finishing, tree);
    const open = step === 'pr' ? await preparePullRequest(finishing, tree.signal) : undefined;
    const { failures, tolerated } = await checkCommit(finishing, tree.holderOf(source), commit);
    if (failures.length > 0) return red(finishing, t`${branch} is red in a clean checkout.`, failures);
    if (!open)
      return {
        kind: 'green',
        sentences: [t`${branch} is green in a clean checkout.`, ...despite(tolerated)],
      };
    const { sentences, url } = await open();
    return { kind: 'pull-request', sentences: [...sentences, ...despite(tolerated)], url };
  });
}

async function merge(finishing: Finishing, tree: LockedTree): Promise<Finished> {
  const { source, branch } = finishing;
  const { base, baseCommit: from } = await requireBase(finishing);
  if (await isMerged(finishing, from)) {
    await moveBase(finishing, tree, { base, from, to: from });
    return merged(finishing, [t`${base} has all of ${branch} already.`]);
  }
  const { commit, conflicts } = await trialMerge(finishing, from);
  if (conflicts.length > 0)
    return {
      kind: 'red',
      sentences: [t`${branch} conflicts with ${base}. Nothing was changed.`],
      failures: conflicts,
    };
  const { failures, tolerated } = await checkCommit(finishing, tree.holderOf(source), commit);
  if (failures.length > 0)
    return red(finishing, t`The merge of ${branch} into ${base} is red. Nothing was changed.`, failures);
  const kept = await moveBase(finishing, tree, { base, from, to: commit });
  return merged(finishing, [
    t`${branch} is merged into ${base}.`,
    ...despite(tolerated),
    ...(kept === undefined ? [] : [t`It took in files that you had not committed. Copies are in ${kept}`]),
  ]);
}

async function merged({ home, source, review }: Finishing, sentences: string[]): Promise<Finished> {
  const spent: string[] = [];
  for (const worktree of review.folder && review.folder.top !== source.top
    ? [source, review.folder]
    : [source]) {
    if (worktree.top === home.top || path.dirname(worktree.top) !== worktreesFolder(home)) continue;
    const own = await ownFilesOf(home, worktree);
    if (own.length === 0) spent.push(worktree.top);
    else sentences.push(t`The worktree stays, because only it has these files: ${listed(own)}`);
  }
  return { kind: 'merged', sentences, spent };
}

const despite = (tolerated: number): string[] =>
  tolerated > 0 ? [t`Tolerated, because the base branch has them too: ${problemCount(tolerated)}.`] : [];

async function red({ source, config }: Finishing, sentence: string, failures: string[]): Promise<Finished> {
  const install = proposeSetupCommand(source.root) ?? '';
  const lacksSetup = install !== '' && config.setup === undefined;
  const isCopied = matcher(config.copy);
  const lacking = (await ignoredSourceIn(source)).filter((file) => !isCopied(file));
  const cause = lacksSetup
    ? t`A clean checkout has no dependencies. To install them, set "setup" to "${install}" in .ralph/config.json.`
    : t`If the checks need files that git ignores, set "setup" or "copy" in .ralph/config.json.`;
  const suspects =
    lacking.length > 0 ? [t`This folder has source that git ignores: ${listed(lacking, 5)}`] : [];
  return { kind: 'red', sentences: [sentence, cause, ...suspects], failures, lacksSetup };
}
