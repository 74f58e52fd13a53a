import fs from 'node:fs';
import path from 'node:path';
import { isInTree } from './files';
import { commitTree } from './kept';
import { isInRepository, type Project, toGitPath } from './project';
import { git, gitList, zList } from './run';
import { createShadow, setShadowHead } from './shadow';
import { indexInfo, isAbsent, isSubmodule, type TreeEntry } from './tree';

const STATUS = [
  'status',
  '--porcelain',
  '-z',
  '-uall',
  '--ignored=matching',
  '--no-renames',
  '--ignore-submodules=dirty',
];

/** Records the working tree as git trees, and writes them back byte for byte. The user's index is never involved. */
export class Snapshots {
  private tree: string | undefined;
  private hasHead = false;
  /** The paths that were ignored at the last snapshot, from the top. Folders end in `/`. */
  private ignored: string[] = [];
  private readonly shielded = new Set<string>();
  /** The files that appeared after the first snapshot. */
  private readonly newcomers = new Set<string>();

  private constructor(
    private readonly project: Project,
    private readonly env: NodeJS.ProcessEnv,
    private readonly always: string[],
  ) {}

  /** The files in `always` are recorded even where they are ignored. */
  static async open(project: Project, always: string[]): Promise<Snapshots> {
    const inside = always
      .filter((file) => isInRepository(project, file))
      .map((file) => toGitPath(project, file));
    return new Snapshots(project, await createShadow(project), inside);
  }

  async take(): Promise<string> {
    const { changed, deleted } = await this.scan();
    await this.updateIndex(['--force-remove'], deleted);
    await this.updateIndex(['--add', '--remove', '--replace'], changed);
    if (changed.some((file) => path.posix.basename(file) === '.gitignore')) await this.dropNewlyIgnored();
    this.tree ??= await this.git(['write-tree']);
    if (!this.hasHead) await this.setHead(this.tree);
    return this.tree;
  }

  /**
   * Has the first snapshot follow on from `tree`, which another process took. It would otherwise start from the
   * user's index, where an agent may have added files that are in no snapshot.
   */
  async followOn(tree: string): Promise<void> {
    if (this.hasHead) return;
    await this.git(['read-tree', tree]);
    await this.setHead(tree);
  }

  /**
   * Keeps `paths`, by default all that is ignored now, out of every later snapshot, whatever becomes of the
   * ignore rules. What is in no snapshot is never stored, committed or deleted.
   */
  shield(paths = this.ignored): string[] {
    for (const file of paths) this.shielded.add(file);
    return [...this.shielded];
  }

  /** Makes the working tree hold `entries`, and touches nothing else. Doing it twice is the same as once. */
  async write(entries: TreeEntry[]): Promise<void> {
    const files = entries.filter((entry) => !isSubmodule(entry));
    if (files.length === 0) return;
    for (const entry of files.filter(isAbsent)) this.remove(path.resolve(this.project.root, entry.path));
    this.tree = undefined;
    await this.git(['update-index', '-z', '--index-info'], indexInfo(this.project, files));
    const present = files
      .filter((entry) => !isAbsent(entry))
      .map((entry) => toGitPath(this.project, entry.path));
    await this.git(['checkout-index', '--force', '-u', '-z', '--stdin'], zList(present));
  }

  private async setHead(tree: string): Promise<void> {
    setShadowHead(this.project, await commitTree(this.project, tree, 'Snapshot'));
    this.hasHead = true;
  }

  private async scan(): Promise<{ changed: string[]; deleted: string[] }> {
    const changed: string[] = [];
    const deleted: string[] = [];
    this.ignored = [];
    for (const line of await gitList(this.project.top, STATUS, { env: this.env })) {
      const [state, file] = [line[1], line.slice(3)];
      // An untracked folder is listed only when it is a repository of its own.
      const foreign = state === '?' && (file.endsWith('/') || covers(this.shielded, file));
      if (state === '!' || foreign) this.ignored.push(file);
      else if (state === 'D') deleted.push(file);
      else if (state !== ' ') changed.push(file);
      if (state === '?' && !foreign && this.hasHead) this.newcomers.add(file);
    }
    const ignored = new Set(this.ignored);
    return { changed: [...changed, ...this.always.filter((file) => covers(ignored, file))], deleted };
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
    fs.rmSync(file, { maxRetries: 5 });
    for (let folder = path.dirname(file); folder !== this.project.root; folder = path.dirname(folder)) {
      if (fs.readdirSync(folder).length > 0) return;
      fs.rmdirSync(folder);
    }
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
