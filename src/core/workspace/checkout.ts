import path from 'node:path';
import { Committer } from '../git/commit/commit';
import { type Head, readHead } from '../git/head';
import { Hooks } from '../git/hooks';
import { keep } from '../git/kept';
import type { Project } from '../git/project';
import { Snapshots } from '../git/snapshots';
import { findUncommittable, findUncommitted, overlookedIn } from '../git/staging';
import { diffCommits, pathsOf, type TreeChange } from '../git/tree';
import type { Journal } from '../journal/journal';
import type { OwnPaths } from '../plan/own-paths';
import { OwnFiles } from './own-files';

/** Who holds a working tree's lock, and where what is done there is recorded. */
export interface Holder {
  journal: Journal;
  /** Marks the processes that are started for it. */
  tag: string;
  /** Cuts a commit hook short. */
  signal: AbortSignal;
  /** The user's pattern for the subjects of commits. */
  commitMessage: () => string | undefined;
  /** Called when the loop has moved work into the tree or out of it. */
  afterRewrite?: (project: Project, files: string[]) => Promise<void>;
}

/** A snapshot that is no older than this, with nothing but the loop's own commit since, is not taken again. */
const FRESH_MS = 250;

/** The means by which the files of this folder work on one working tree. Nothing outside it has them. */
export class Checkout {
  /** Whatever has changed while the verifiers ran, and so need not be checked again for its own sake. */
  readonly byProducts = new Set<string>();
  /** The files that the verifiers are known to write, and those of them that differ every time. */
  readonly generated = new Set<string>();
  readonly unsettled = new Set<string>();
  private lastCommit: { tree: string; commit: string; userFiles: string[] } | undefined;
  private quietUntil = 0;
  private readonly diffs = new Map<string, Promise<TreeChange[]>>();

  private constructor(
    readonly project: Project,
    readonly holder: Holder,
    readonly own: OwnFiles,
    readonly snapshots: Snapshots,
    readonly hooks: Hooks,
    readonly committer: Committer,
    /** The own files that stay out of commits. */
    readonly untracked: string[],
  ) {}

  /** `head` is the last commit that the agent cannot have made, where that is not the present one. */
  static async open(project: Project, paths: OwnPaths, holder: Holder, head?: Head): Promise<Checkout> {
    const own = new OwnFiles(project, paths, holder.journal);
    const hooks = new Hooks(project);
    const [snapshots, committer, untracked] = await Promise.all([
      Snapshots.open(project, own.all),
      Committer.open(project, hooks),
      findUncommittable(project, own.all, (head ?? (await readHead(project))).commit),
    ]);
    return new Checkout(project, holder, own, snapshots, hooks, committer, untracked);
  }

  resolve(file: string): string {
    return path.resolve(this.project.root, file);
  }

  /** The working tree and HEAD as they are now. */
  async look(): Promise<{ tree: string; head: Head }> {
    const isQuiet = Date.now() < this.quietUntil;
    this.quietUntil = 0;
    const [tree, head] = await Promise.all([
      isQuiet ? this.snapshots.retakeAlways() : this.snapshots.take(),
      readHead(this.project),
    ]);
    return { tree, head };
  }

  /** Notes how a commit has left things, which saves asking git before the next story. */
  noteCommit(tree: string, commit: string, userFiles: string[]): void {
    this.lastCommit = { tree, commit, userFiles };
    this.quietUntil = Date.now() + FRESH_MS;
  }

  /** The changes between two snapshots or commits, the loop's own files aside. */
  async changes(before: string | undefined, after: string | undefined): Promise<TreeChange[]> {
    const key = [before, after].join();
    // An iteration asks for the same few several times.
    if (this.diffs.size > 8) this.diffs.clear();
    const diff = this.diffs.get(key) ?? diffCommits(this.project, before, after);
    this.diffs.set(key, diff);
    return (await diff).filter((change) => !this.own.all.includes(change.path));
  }

  /** The files in which the working tree, which is `tree`, or the index differs from `head`. */
  async uncommitted(tree: string, head: Head): Promise<string[]> {
    const known = this.lastCommit;
    if (known && known.commit === head.commit && (await this.changes(known.tree, tree)).length === 0)
      return known.userFiles;
    const { files } = await findUncommitted(this.project);
    // Git is silent about a file that has come to be ignored, which a snapshot may hold all the same.
    const added = (await this.changes(head.commit, tree)).filter(({ kind }) => kind === 'added');
    return [...new Set([...files, ...pathsOf(added)])].filter((file) => !this.own.all.includes(file));
  }

  /** The files that the user has told git to overlook, as with `skip-worktree`. */
  async overlooked(head: Head): Promise<string[]> {
    return overlookedIn(await this.committer.staging(head));
  }

  /** Keeps a snapshot under a new ref of the run. */
  async keep(name: string, message: string, tree: string, ...parents: (string | undefined)[]): Promise<Kept> {
    const ref = this.holder.journal.newRef(name);
    return { ref, commit: await keep(this.project, { tree, ref, message, parents }) };
  }
}

interface Kept {
  ref: string;
  commit: string;
}
