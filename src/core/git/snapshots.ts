import fs from 'node:fs';
import path from 'node:path';
import { orNothing } from '../error';
import { removePath } from '../process/files';
import { isInTree } from './files';
import { keep, treeRefs } from './kept';
import { fromGitPath, isInRepository, type Project, toGitPath } from './project';
import { git, gitList, zList } from './run';
import { createShadow, setShadowHead } from './shadow';
import { STATUS } from './staging';
import { diffTrees, isAbsent, isSubmodule, pathsOf, stageEntries, type TreeEntry } from './tree';

const STATUS_ALL = [...STATUS, '--ignored=matching'];

/**
 * The paths that are in no snapshot, from the top: the `ignored`, untracked `repositories`, and those that are
 * `withheld` because they were ignored once. Folders end in `/`.
 */
type LeftOut = Record<'ignored' | 'repositories' | 'withheld', string[]>;

/** Records the working tree as git trees, and writes them back byte for byte. The user's index is never involved. */
export class Snapshots {
  private tree: string | undefined;
  /** The snapshot that is under a ref, and that `git status` compares with. */
  private kept: string | undefined;
  private leftOut: LeftOut = { ignored: [], repositories: [], withheld: [] };
  private readonly shielded = new Set<string>();
  /** The files that appeared after the first snapshot. */
  private readonly newcomers = new Set<string>();

  private constructor(
    private readonly project: Project,
    private readonly env: NodeJS.ProcessEnv,
    private readonly always: string[],
    /** From the root. */
    readonly submodules: string[],
  ) {}

  /** The files in `always` are recorded even where they are ignored. */
  static async open(project: Project, always: string[]): Promise<Snapshots> {
    const inside = always
      .filter((file) => isInRepository(project, file))
      .map((file) => toGitPath(project, file));
    const { env, submodules } = await createShadow(project);
    return new Snapshots(project, env, inside, submodules);
  }

  async take(): Promise<string> {
    const { changed, deleted } = await this.scan();
    await this.updateIndex(['--force-remove'], deleted);
    await this.updateIndex(['--add', '--remove', '--replace'], changed);
    if (changed.some((file) => path.posix.basename(file) === '.gitignore')) await this.dropNewlyIgnored();
    return this.writeTree();
  }

  /** The last snapshot with the files in `always` as they are now. It saves looking at all the others. */
  async retakeAlways(): Promise<string> {
    await this.updateIndex(['--add', '--remove', '--replace'], this.always);
    return this.writeTree();
  }

  /**
   * Has the first snapshot follow on from `tree`, which another process took some time after `base`. It would
   * otherwise start from the user's index, where an agent may have added files that are in no snapshot.
   */
  async followOn(tree: string, base: string): Promise<void> {
    if (this.kept !== undefined) return;
    await this.git(['read-tree', tree]);
    await this.keep(tree);
    const added = (await diffTrees(this.project, base, tree)).filter(({ kind }) => kind === 'added');
    for (const file of pathsOf(added)) this.newcomers.add(toGitPath(this.project, file));
  }

  /** What the last snapshot left out, from the root. */
  leftOutAs(kind: keyof LeftOut): string[] {
    return this.leftOut[kind].map(
      (file) =>
        fromGitPath(this.project, file).replace(/\/$/, '') +
        (kind === 'ignored' && file.endsWith('/') ? '/' : ''),
    );
  }

  /** Lets withheld files in after all, unless they were ignored by name. */
  async admit(files: string[]): Promise<string> {
    const inFolders = files
      .map((file) => toGitPath(this.project, file))
      .filter((file) => !this.shielded.has(file));
    await this.updateIndex(['--add'], inFolders);
    this.leftOut.withheld = this.leftOut.withheld.filter((file) => !inFolders.includes(file));
    return this.writeTree();
  }

  /**
   * Keeps `paths`, by default all that is ignored now, out of every later snapshot, whatever becomes of the
   * ignore rules. What is in no snapshot is never stored, committed or deleted.
   */
  shield(paths = Object.values(this.leftOut).flat()): string[] {
    for (const file of paths) this.shielded.add(file);
    return [...this.shielded];
  }

  /** Makes the working tree hold `entries`, and touches nothing else. Doing it twice is the same as once. */
  async write(entries: TreeEntry[]): Promise<void> {
    const files = entries.filter((entry) => !isSubmodule(entry));
    if (files.length === 0) return;
    for (const entry of files.filter(isAbsent)) this.remove(path.resolve(this.project.root, entry.path));
    this.tree = undefined;
    await stageEntries(this.project, files, this.env);
    const present = files
      .filter((entry) => !isAbsent(entry))
      .map((entry) => toGitPath(this.project, entry.path));
    await this.git(['checkout-index', '--force', '-u', '-z', '--stdin'], zList(present));
  }

  private async writeTree(): Promise<string> {
    this.tree ??= await this.git(['write-tree']);
    if (this.tree !== this.kept) await this.keep(this.tree);
    return this.tree;
  }

  /** The index names objects that nothing else may hold, and `git gc` does not know of it. */
  private async keep(tree: string): Promise<void> {
    const ref = `${treeRefs(this.project)}snapshot`;
    setShadowHead(this.project, await keep(this.project, { tree, ref, message: 'The latest snapshot' }));
    this.kept = tree;
  }

  private async scan(): Promise<{ changed: string[]; deleted: string[] }> {
    const changed: string[] = [];
    const deleted: string[] = [];
    const leftOut: LeftOut = (this.leftOut = { ignored: [], repositories: [], withheld: [] });
    for (const line of await gitList(this.project.top, STATUS_ALL, { env: this.env })) {
      const [state, file] = [line[1], line.slice(3)];
      if (state === '!') leftOut.ignored.push(file);
      else if (state === 'D') deleted.push(file);
      // An untracked folder is listed only when it is a repository of its own.
      else if (state === '?' && file.endsWith('/')) leftOut.repositories.push(file);
      else if (state === '?' && covers(this.shielded, file)) leftOut.withheld.push(file);
      else if (state !== ' ') changed.push(file);
      if (state === '?' && this.kept !== undefined) this.newcomers.add(file);
    }
    const unseen = new Set(Object.values(leftOut).flat());
    return { changed: [...changed, ...this.always.filter((file) => covers(unseen, file))], deleted };
  }

  /** Build output that appeared before the rule that ignores it is nobody's work. */
  private async dropNewlyIgnored(): Promise<void> {
    const args = ['ls-files', '-z', '--cached', '--ignored', '--exclude-standard'];
    const ignored = await gitList(this.project.top, args, { env: this.env });
    const dropped = ignored.filter((file) => this.newcomers.has(file) && !this.always.includes(file));
    await this.updateIndex(['--force-remove'], dropped);
  }

  private async updateIndex(options: string[], files: string[]): Promise<void> {
    if (files.length === 0) return;
    this.tree = undefined;
    await this.git(['update-index', ...options, '-z', '--stdin'], zList(files));
  }

  private remove(file: string): void {
    if (!isInTree(file) || fs.lstatSync(file).isDirectory()) return;
    removePath(file);
    // This ends at a folder that is not empty, or that Windows keeps because a process works in it.
    orNothing(() => {
      for (let folder = path.dirname(file); folder !== this.project.root; folder = path.dirname(folder))
        fs.rmdirSync(folder);
    });
  }

  private git(args: string[], input?: string): Promise<string> {
    return git(this.project.top, args, { env: this.env, input });
  }
}

/** Whether `file`, or a folder above it, is among `paths`. */
function covers(paths: Set<string>, file: string): boolean {
  for (let slash = file.indexOf('/'); slash !== -1; slash = file.indexOf('/', slash + 1)) {
    if (paths.has(file.slice(0, slash + 1))) return true;
  }
  return paths.has(file);
}
