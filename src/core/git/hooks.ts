import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { copyPath, listFolder, removePath, stampOf } from '../process/files';
import { lastChange } from './head';
import { fromRoot, type Project } from './project';
import { git, gitAnswer, tryGit } from './run';

/** What decides which hooks run, and whether a commit is signed. */
const SETTINGS = String.raw`^(core\.hookspath|commit\.gpgsign|hook\..+)$`;
const COMMIT_HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit'];

interface Setting {
  file: string;
  key: string;
  value: string;
}

interface HookFile {
  file: string;
  mode: number;
  /** In base64. For a link, its target. */
  content: string;
}

/** The repository's hooks as they stand. It is plain JSON, so that it can be stored. */
export interface HookState {
  folder: string;
  settings: Setting[];
  files: HookFile[];
}

/** Reads the repository's hooks, and puts them back. Git is asked only when one of its config files has changed. */
export class Hooks {
  private known: { stamp: string; folder: string; settings: Setting[] } | undefined;

  constructor(private readonly project: Project) {}

  async runAtCommit(): Promise<boolean> {
    const { folder, settings } = await this.configured();
    return (
      COMMIT_HOOKS.some((hook) => fs.existsSync(path.join(folder, hook))) ||
      settings.some(({ key }) => key.startsWith('hook.'))
    );
  }

  async read(): Promise<HookState> {
    const { folder, settings } = await this.configured();
    return { folder, settings, files: filesIn(folder) };
  }

  /** When they last changed, in epoch milliseconds. */
  changedAt({ folder }: HookState): number {
    return lastChange([...this.configFiles(), ...filesIn(folder).map(({ file }) => file)]);
  }

  /** Returns the names of what had to be put back. The files that it replaces are copied into `keepIn`. */
  async restore(wanted: HookState, keepIn: string, isExempt: (file: string) => boolean): Promise<string[]> {
    const keys = await this.restoreSettings(wanted.settings);
    const [found, before] = [byFile(filesIn(wanted.folder)), byFile(wanted.files)];
    const changed = [...new Set([...found.keys(), ...before.keys()])].filter(
      (file) => !isDeepStrictEqual(found.get(file), before.get(file)) && !isExempt(file),
    );
    for (const file of changed) {
      if (found.has(file)) copyPath(file, path.join(keepIn, path.basename(file)));
      removePath(file);
      const old = before.get(file);
      if (old) writeHook(old);
    }
    return [...keys, ...changed.map((file) => fromRoot(this.project.root, file))];
  }

  private async restoreSettings(wanted: Setting[]): Promise<string[]> {
    const { settings: found } = await this.configured();
    const lacking = (some: Setting[], others: Setting[]): Setting[] =>
      some.filter((one) => !others.some((other) => isDeepStrictEqual(one, other)));
    const [added, lost] = [lacking(found, wanted), lacking(wanted, found)];
    const edit = (file: string, ...args: string[]): Promise<unknown> =>
      tryGit(this.project.top, ['config', '--file', file, ...args]);
    for (const { file, key, value } of added) await edit(file, '--fixed-value', '--unset-all', key, value);
    for (const { file, key, value } of lost) await edit(file, '--add', key, value);
    return [...new Set([...added, ...lost].map(({ key }) => key))];
  }

  private async configured(): Promise<{ folder: string; settings: Setting[] }> {
    const { top } = this.project;
    const stamp = this.configFiles().map(stampOf).join();
    if (this.known?.stamp === stamp) return this.known;
    const [folder, listing] = await Promise.all([
      git(top, ['rev-parse', '--git-path', 'hooks']),
      gitAnswer(top, ['config', '-z', '--show-origin', '--get-regexp', SETTINGS]),
    ]);
    const settings = [...(listing ?? '').matchAll(/(?<=^|\0)file:([^\0]+)\0([^\n\0]+)\n?([^\0]*)/g)].map(
      ([, file = '', key = '', value = '']) => ({ file: path.resolve(top, file), key, value }),
    );
    this.known = { stamp, folder: path.resolve(top, folder), settings };
    return this.known;
  }

  private configFiles(): string[] {
    const { commonDir, gitDir } = this.project;
    return [
      path.join(commonDir, 'config'),
      path.join(gitDir, 'config.worktree'),
      path.join(os.homedir(), '.gitconfig'),
      path.join(process.env.XDG_CONFIG_HOME ?? path.join(os.homedir(), '.config'), 'git', 'config'),
    ];
  }
}

const byFile = (files: HookFile[]): Map<string, HookFile> => new Map(files.map((one) => [one.file, one]));

function filesIn(folder: string): HookFile[] {
  // Husky's `_` holds only launchers, for the hooks beside it.
  const folders = path.basename(folder) === '_' ? [folder, path.dirname(folder)] : [folder];
  return folders
    .filter((each) => fs.statSync(each, { throwIfNoEntry: false })?.isDirectory())
    .flatMap(listFolder)
    .filter((file) => !file.endsWith('.sample'))
    .flatMap((file) => {
      const stat = fs.lstatSync(file);
      if (stat.isSymbolicLink()) return { file, mode: stat.mode, content: fs.readlinkSync(file) };
      return stat.isFile() ? { file, mode: stat.mode, content: fs.readFileSync(file, 'base64') } : [];
    });
}

function writeHook({ file, mode, content }: HookFile): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  if ((mode & fs.constants.S_IFMT) === fs.constants.S_IFLNK) return fs.symlinkSync(content, file);
  fs.writeFileSync(file, content, 'base64');
  fs.chmodSync(file, mode);
}
