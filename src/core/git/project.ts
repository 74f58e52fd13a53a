import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { keepingDrive } from '../process/drives';

/** One working tree of a repository. All paths are absolute. */
export interface Repository {
  top: string;
  gitDir: string;
  /** Shared by all of the repository's working trees. */
  commonDir: string;
}

/** The folder where a loop works, and where its state is kept: out of reach of `git clean`. */
export interface Project extends Repository {
  root: string;
  /** The root from the top, with `/`; empty if they are the same. */
  prefix: string;
  /** State of the working tree. */
  treeStore: string;
  /** State of this root. */
  store: string;
}

/** The working tree around `folder`. It reads git's own pointer files, so that a status costs no process. */
export function findRepository(folder: string): Repository | undefined {
  for (let top = realPath(folder); ; top = path.dirname(top)) {
    const dotGit = path.join(top, '.git');
    const gitDir = follow(dotGit, /^gitdir: (.+)/) ?? dotGit;
    if (fs.existsSync(path.join(gitDir, 'HEAD'))) {
      return { top, gitDir, commonDir: follow(path.join(gitDir, 'commondir'), /(.+)/) ?? gitDir };
    }
    if (path.dirname(top) === top) return undefined;
  }
}

function follow(file: string, pointer: RegExp): string | undefined {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  const target = pointer.exec(fs.readFileSync(file, 'utf8'))?.[1];
  return target === undefined ? undefined : realPath(path.resolve(path.dirname(file), target.trim()));
}

export function projectAt(repository: Repository, root: string): Project {
  const prefix = slashed(path.relative(repository.top, composed(root)));
  const linked = repository.gitDir !== repository.commonDir;
  const treeStore = path.join(
    treesFolder(repository),
    linked ? keyOf(path.basename(repository.gitDir)) : 'main',
  );
  return { ...repository, root, prefix, treeStore, store: path.join(treeStore, 'roots', keyOf(prefix)) };
}

export const treesFolder = (repository: Repository): string =>
  path.join(repository.commonDir, 'ralph', 'trees');

/** A short name that is safe in a path and in a ref, whatever `text` holds. */
export const keyOf = (text: string): string => createHash('sha1').update(text).digest('hex').slice(0, 10);

/** Resolves links and letter case as far as the path exists. */
export function realPath(file: string): string {
  const absolute = path.resolve(file);
  if (fs.existsSync(absolute)) return composed(keepingDrive(absolute, fs.realpathSync.native));
  const parent = path.dirname(absolute);
  return parent === absolute ? absolute : path.join(realPath(parent), path.basename(absolute));
}

/** macOS may store データ decomposed, and finds it by either spelling. Git names it composed. */
function composed(file: string): string {
  const other = file.normalize('NFC');
  const isSame = other !== file && fs.existsSync(other) && fs.realpathSync.native(other) === file;
  return isSame ? other : file;
}

const slashed = (file: string): string => file.split(path.sep).join('/');

/** An absolute path as the loop names it: from the root, with `/`. */
export const fromRoot = (root: string, file: string): string => slashed(path.relative(root, file));

/** A path as git names it, from the top. */
export const toGitPath = ({ prefix }: Project, file: string): string =>
  prefix ? path.posix.join(prefix, file) : file;

export const fromGitPath = ({ prefix }: Project, file: string): string =>
  prefix ? path.posix.relative(`/${prefix}`, `/${file}`) : file;

/** A plan may lie anywhere, even on another drive. */
export const isInRepository = (project: Project, file: string): boolean =>
  !path.isAbsolute(file) && !toGitPath(project, file).startsWith('../');

/** The same root as `project`'s, in the worktree at `folder`. Undefined if there is none. */
export function projectIn(project: Project, folder: string): Project | undefined {
  const repository = fs.existsSync(path.join(folder, '.git')) ? findRepository(folder) : undefined;
  if (repository?.commonDir !== project.commonDir || repository.top !== realPath(folder)) return undefined;
  return projectAt(repository, path.join(repository.top, project.prefix));
}
