import fs from 'node:fs';
import path from 'node:path';
import { runProcess } from '../process/run';
import { maskSecrets } from '../process/secrets';
import { plain } from '../text/plain';
import { isInTree } from './files';
import { type Head, readHead } from './head';
import { withoutAdditions } from './hook-additions';
import { LOOP_IDENTITY } from './kept';
import { type Project, toGitPath } from './project';
import { git, gitAnswer, gitFailure, zList } from './run';
import {
  copyIndex,
  readStaging,
  replaceIndex,
  stageEntries,
  type Staging,
  stagingChanged,
  stampOf,
} from './staging';
import { diffTrees, indexInfo, type TreeEntry, treeOrEmpty, withIndex } from './tree';

export interface CommitRequest {
  message: string;
  /** Committed as they are on disk. */
  files?: string[];
  /** Committed whatever is on disk. */
  entries?: TreeEntry[];
  /** The user's files, which a hook that stages everything must not bring into the commit. */
  spare?: string[];
  tag: string;
  signal?: AbortSignal;
}

export type CommitResult = { kind: 'made'; commit: string } | { kind: 'refused'; output: string };

const HOOK_TIME_LIMIT_MS = 1_800_000;
const COMMIT_HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit'];
const COMMIT = ['commit', '--quiet', '--allow-empty', '--cleanup=whitespace', '--file=-'];
// Housekeeping that git starts in the background would be ended with the commit's process tree.
const NO_HOUSEKEEPING = ['-c', 'gc.auto=0', '-c', 'maintenance.auto=false'];

/** Makes ordinary commits, hooks included, that hold only what they are given. What the user staged stays staged. */
export class Committer {
  private known: { commit?: string; staging: Staging } | undefined;

  private constructor(
    private readonly project: Project,
    private readonly identity: NodeJS.ProcessEnv,
    private readonly hooksFolder: string,
  ) {}

  static async open(project: Project): Promise<Committer> {
    const [author, committer, hooks] = await Promise.all([
      gitAnswer(project.top, ['var', 'GIT_AUTHOR_IDENT']),
      gitAnswer(project.top, ['var', 'GIT_COMMITTER_IDENT']),
      git(project.top, ['rev-parse', '--git-path', 'hooks']),
    ]);
    return new Committer(project, author && committer ? {} : LOOP_IDENTITY, path.resolve(project.top, hooks));
  }

  hasHooks(): boolean {
    return COMMIT_HOOKS.some((hook) => fs.existsSync(path.join(this.hooksFolder, hook)));
  }

  async commit({
    message,
    files = [],
    entries = [],
    spare = [],
    tag,
    signal,
  }: CommitRequest): Promise<CommitResult> {
    const { project } = this;
    const before = await readHead(project);
    const staging = await this.staging(before);
    // With nothing staged, the index of the commit is simply the next index. Otherwise both are worked out from HEAD.
    const plainly = staging.entries.length === 0 && staging.stamp !== '';
    return withIndex(project, async (env) => {
      if (plainly) copyIndex(project, env.GIT_INDEX_FILE);
      else await this.readTree(env, await treeOrEmpty(project, before.commit));
      await this.stage(env, files, entries);
      const staged =
        spare.length > 0 && this.hasHooks() ? await git(project.top, ['write-tree'], { env }) : undefined;
      const result = await runProcess({
        command: ['git', ...NO_HOUSEKEEPING, ...COMMIT],
        cwd: project.top,
        env: { ...env, ...this.identity },
        input: maskSecrets(plain(message)),
        timeoutMs: HOOK_TIME_LIMIT_MS,
        tag,
        signal,
      });
      // HEAD decides, not the exit code: a post-commit hook may be cut short after the commit is made.
      const { commit } = await readHead(project);
      if (commit !== undefined && commit !== before.commit) {
        const made =
          staged === undefined
            ? commit
            : await withoutAdditions(
                project,
                { commit, parent: before.commit, staged, spare },
                this.identity,
              );
        if (plainly && made === commit && replaceIndex(project, env.GIT_INDEX_FILE, staging)) {
          this.known = { commit, staging: { entries: [], stamp: stampOf(project) } };
        } else {
          await this.syncIndex(before.commit, made);
        }
        return { kind: 'made', commit: made };
      }
      if (signal?.aborted || (this.hasHooks() && result.exitCode !== 128)) {
        return { kind: 'refused', output: plain(result.tail).trim() };
      }
      throw gitFailure('commit', result.tail);
    });
  }

  /** What the user has staged. Git is asked only if the index or HEAD has changed since the last time. */
  async staging(head: Head): Promise<Staging> {
    if (
      !this.known ||
      this.known.commit !== head.commit ||
      stagingChanged(this.project, this.known.staging)
    ) {
      this.known = { commit: head.commit, staging: await readStaging(this.project, head) };
    }
    return this.known.staging;
  }

  /** Brings the user's index up to date for the paths that changed when HEAD went from one commit to the other. */
  async syncIndex(from: string | undefined, to: string | undefined): Promise<void> {
    const { project } = this;
    const changes = await diffTrees(
      project,
      await treeOrEmpty(project, from),
      await treeOrEmpty(project, to),
    );
    await stageEntries(
      project,
      changes.map((change) => change.after),
    );
  }

  /** Written from the real index, whose file times spare git from reading every file again. */
  private async readTree(env: { GIT_INDEX_FILE: string }, tree: string): Promise<void> {
    await git(this.project.top, [
      'read-tree',
      '--no-recurse-submodules',
      '--reset',
      `--index-output=${env.GIT_INDEX_FILE}`,
      tree,
    ]);
  }

  private async stage(env: { GIT_INDEX_FILE: string }, files: string[], entries: TreeEntry[]): Promise<void> {
    const { project } = this;
    const update = async (options: string[], input: string): Promise<void> => {
      if (input) await git(project.top, ['update-index', '-z', ...options], { env, input });
    };
    const list = (some: string[]): string => zList(some.map((file) => toGitPath(project, file)));
    const gone = new Set(files.filter((file) => !isInTree(path.resolve(project.root, file))));
    await update(['--force-remove', '--stdin'], list([...gone]));
    await update(
      ['--add', '--remove', '--replace', '--stdin'],
      list(files.filter((file) => !gone.has(file))),
    );
    await update(['--index-info'], indexInfo(project, entries));
  }
}
