import path from 'node:path';
import type { CheckResult } from '../checks/result';
import { CONFIG_FILE } from '../config/load';
import { Committer } from '../git/commit';
import type { Head } from '../git/head';
import { fromRoot, type Project, realPath } from '../git/project';
import { Snapshots } from '../git/snapshots';
import { findUncommittable, findUncommitted } from '../git/staging';
import { diffTrees, type TreeChange } from '../git/tree';
import type { Guarded, OwnFiles } from '../guard/turn';
import type { StoryKey } from '../journal/events';
import { trustedPlan } from '../journal/trust';
import { progressFile } from '../plan/locate';
import type { Plan, Story } from '../plan/plan';
import { readIfPresent, replaceFile } from '../process/files';
import { maskSecrets } from '../process/secrets';
import { EMPTY_PROGRESS } from '../prompt/progress';
import { appendText, decodeText, editText } from '../text/decode';

export function ownFiles({ root }: Project, planFile?: string): OwnFiles {
  const name = (file: string): string => fromRoot(root, realPath(file));
  return {
    plan: planFile === undefined ? undefined : name(planFile),
    progress: name(progressFile(root, planFile)),
    config: name(path.join(root, CONFIG_FILE)),
  };
}

const pathsOf = ({ plan, progress, config }: OwnFiles): string[] =>
  [plan, progress, config].filter((file) => file !== undefined);

/** One working tree as a loop sees it: its snapshots, its commits, and the loop's own files in it. */
export class Site implements Guarded {
  /** The latest results of the project's verifiers on a tree without unfinished work. */
  verified: { tree: string; results: CheckResult[] } | undefined;
  /** The user's uncommitted files as the latest commit left them, which saves asking git before the next story. */
  committed: { tree: string; commit?: string; userFiles: string[] } | undefined;
  /** The files that the verifiers themselves write. */
  readonly byProducts = new Set<string>();
  private plan: Plan | undefined;
  private readonly diffs = new Map<string, Promise<TreeChange[]>>();

  private constructor(
    readonly project: Project,
    readonly own: OwnFiles,
    readonly tag: string,
    readonly snapshots: Snapshots,
    readonly committer: Committer,
    /** The own files that go into commits. */
    readonly committable: string[],
    readonly signal?: AbortSignal,
  ) {}

  static async open(project: Project, own: OwnFiles, tag: string, signal?: AbortSignal): Promise<Site> {
    const files = pathsOf(own);
    const [snapshots, committer, uncommittable] = await Promise.all([
      Snapshots.open(project, files),
      Committer.open(project),
      findUncommittable(project, files),
    ]);
    return new Site(
      project,
      own,
      tag,
      snapshots,
      committer,
      files.filter((file) => !uncommittable.includes(file)),
      signal,
    );
  }

  resolve(file: string): string {
    return path.resolve(this.project.root, file);
  }

  get ownPaths(): string[] {
    return pathsOf(this.own);
  }

  isOwn(file: string): boolean {
    return this.ownPaths.includes(file);
  }

  /** The changes between two snapshots, the loop's own files aside. */
  async changes(before: string, after: string): Promise<TreeChange[]> {
    const key = `${before} ${after}`;
    // An iteration asks for the same few several times.
    if (this.diffs.size > 8) this.diffs.clear();
    const diff = this.diffs.get(key) ?? diffTrees(this.project, before, after);
    this.diffs.set(key, diff);
    return (await diff).filter((change) => !this.isOwn(change.path));
  }

  /** The files with uncommitted changes when the working tree is `tree`, the loop's own aside. */
  async uncommitted(tree: string, head: Head): Promise<string[]> {
    const known = this.committed;
    if (known && known.commit === head.commit && (await this.changes(known.tree, tree)).length === 0)
      return known.userFiles;
    return (await findUncommitted(this.project)).files.filter((file) => !this.isOwn(file));
  }

  readPlan(): Plan {
    if (this.own.plan === undefined) throw new Error('This loop has no plan.');
    this.plan = trustedPlan(this.project, this.resolve(this.own.plan), this.plan);
    return this.plan;
  }

  writePlan(plan: Plan): void {
    replaceFile(plan.file, plan.bytes);
    this.plan = plan;
  }

  keyOf({ id, title }: Story): StoryKey {
    return { plan: this.own.plan ?? '', id, title };
  }

  readProgress(): string {
    return decodeText(readIfPresent(this.resolve(this.own.progress)) ?? Buffer.alloc(0));
  }

  addProgress(line: string): void {
    const file = this.resolve(this.own.progress);
    replaceFile(
      file,
      appendText(readIfPresent(file) ?? Buffer.from(EMPTY_PROGRESS), `${maskSecrets(line).trimEnd()}\n`),
    );
  }

  removeProgress(line: string): void {
    const file = this.resolve(this.own.progress);
    const bytes = readIfPresent(file);
    const remove = (text: string): string =>
      text.replace(/\r\n/g, '\n').replace(`${maskSecrets(line).trimEnd()}\n`, '');
    if (bytes) replaceFile(file, editText(bytes, remove));
  }
}
