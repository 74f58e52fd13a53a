import path from 'node:path';
import { isConfining } from '../../process/confinement';
import { stampOf } from '../../process/files';
import { runProcess } from '../../process/run';
import { maskSecrets } from '../../process/secrets';
import { plain } from '../../text/plain';
import { isInTree } from '../files';
import { type Head, readHead } from '../head';
import { findMarked, parentOf } from '../history';
import { withoutAdditions } from './hook-additions';
import type { Hooks } from '../hooks';
import { LOOP_IDENTITY } from '../kept';
import { type Project, toGitPath } from '../project';
import { git, gitAnswer, gitFailure, zList } from '../run';
import { signOutside, signsCommits } from './sign';
import {
  copyIndex,
  indexStamp,
  readStaging,
  replaceIndex,
  stageEntries,
  type Staging,
  stagingChanged,
} from '../staging';
import {
  afterOf,
  diffCommits,
  diffTrees,
  indexInfo,
  type TreeChange,
  type TreeEntry,
  treeOrEmpty,
  withIndex,
} from '../tree';

export interface CommitRequest {
  /** It ends with `marker`, a line that no other commit has. */
  message: string;
  marker: string;
  /** Committed as they are on disk, through the repository's filters. */
  files?: string[];
  /** Committed whatever is on disk. */
  entries?: TreeEntry[];
  /** What a hook that stages everything must not bring into the commit. */
  spare: string[];
  tag: string;
  signal?: AbortSignal;
}

export type CommitResult =
  /** `altered` is what hooks made it hold besides what it was given. */
  | { kind: 'made'; commit: string; parent?: string; altered: TreeChange[] }
  /** A hook refused its `files` or its `message`, or git failed at its `signature`. */
  | { kind: 'refused'; over: 'files' | 'message' | 'signature'; output: string }
  /** Somebody else's commit came first. */
  | { kind: 'overtaken' };

type IndexEnvironment = { GIT_INDEX_FILE: string };

const HOOK_TIME_LIMIT_MS = 1_800_000;
const COMMIT = ['commit', '--quiet', '--allow-empty', '--cleanup=whitespace', '--file=-'];
// Housekeeping that git starts in the background would be ended with the commit's process tree.
const NO_HOUSEKEEPING = ['-c', 'gc.auto=0', '-c', 'maintenance.auto=false'];

/** Makes ordinary commits, hooks included, that hold only what they are given. What the user staged stays staged. */
export class Committer {
  private known: { commit?: string; staging: Staging } | undefined;

  private constructor(
    private readonly project: Project,
    private readonly identity: NodeJS.ProcessEnv,
    private readonly hooks: Hooks,
  ) {}

  static async open(project: Project, hooks: Hooks): Promise<Committer> {
    const [author, committer] = await Promise.all([
      gitAnswer(project.top, ['var', 'GIT_AUTHOR_IDENT']),
      gitAnswer(project.top, ['var', 'GIT_COMMITTER_IDENT']),
    ]);
    return new Committer(project, author && committer ? {} : LOOP_IDENTITY, hooks);
  }

  async commit(request: CommitRequest): Promise<CommitResult> {
    const { project, identity } = this;
    const { message, marker, files = [], entries = [], spare, tag, signal } = request;
    const before = await readHead(project);
    const [staging, hooked] = await Promise.all([this.staging(before), this.hooks.runAtCommit()]);
    const signsLater = isConfining() && (await signsCommits(project));
    // With nothing staged, the index of the commit is simply the next index. Otherwise both are worked out from HEAD.
    const plainly = staging.entries.length === 0 && staging.stamp !== '';
    return withIndex(project, async (env) => {
      if (plainly) copyIndex(project, env.GIT_INDEX_FILE);
      else await this.readTree(env, await treeOrEmpty(project, before.commit));
      await this.stage(env, files, entries);
      const staged = hooked ? await git(project.top, ['write-tree'], { env }) : undefined;
      // Git writes this file once the pre-commit hook has passed.
      const messageFile = path.join(project.gitDir, 'COMMIT_EDITMSG');
      const lastMessage = stampOf(messageFile);
      const { exitCode, tail } = await runProcess({
        command: ['git', ...NO_HOUSEKEEPING, ...COMMIT, ...(signsLater ? ['--no-gpg-sign'] : [])],
        cwd: project.top,
        env: { ...env, ...identity },
        input: maskSecrets(plain(message)),
        timeoutMs: HOOK_TIME_LIMIT_MS,
        needs: { writes: [path.dirname(env.GIT_INDEX_FILE)] },
        tag,
        signal,
      });

      // History decides, not the exit code: a post-commit hook may be cut short after the commit is made.
      const { commit: head } = await readHead(project);
      if (head === undefined || head === before.commit) {
        const reachedMessage = stampOf(messageFile) !== lastMessage;
        return this.refusal(plain(tail).trim(), exitCode, { hooked, reachedMessage, signal });
      }
      const isNext = exitCode === 0 && (await parentOf(project, head)) === before.commit;
      const first = isNext ? head : await findMarked(project, marker, before.commit);
      if (first === undefined) return { kind: 'overtaken' };

      const parent = isNext ? before.commit : await parentOf(project, first);
      const isLast = first === head;
      const signing =
        signsLater && isLast
          ? await signOutside(project, { commit: first, parent, identity, tag, signal })
          : { signed: first };
      if ('output' in signing) return { kind: 'refused', over: 'signature', ...signing };
      const made = signing.signed;
      const commit =
        staged !== undefined && isLast
          ? await withoutAdditions(project, { commit: made, parent, staged, spare }, identity)
          : made;
      if (plainly && isNext && commit === made && replaceIndex(project, env.GIT_INDEX_FILE, staging))
        this.known = { commit, staging: { ...staging, stamp: indexStamp(project) } };
      else await this.syncIndex(parent, commit);
      const altered = staged === undefined ? [] : await diffTrees(project, staged, commit);
      return { kind: 'made', commit, parent, altered };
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
    const changes = await diffCommits(this.project, from, to);
    await stageEntries(this.project, afterOf(changes));
  }

  /** Throws where git failed for a reason of its own. */
  private async refusal(
    output: string,
    exitCode: number | null | undefined,
    { hooked, reachedMessage, signal }: { hooked: boolean; reachedMessage: boolean; signal?: AbortSignal },
  ): Promise<CommitResult> {
    if (signal?.aborted || (hooked && exitCode !== 128))
      return { kind: 'refused', over: reachedMessage ? 'message' : 'files', output };
    const failure = gitFailure('commit', output);
    if (!(await signsCommits(this.project)) || failure.code === 'disk') throw failure;
    return { kind: 'refused', over: 'signature', output };
  }

  /** Written from the real index, whose file times spare git from reading every file again. */
  private async readTree(env: IndexEnvironment, tree: string): Promise<void> {
    await git(this.project.top, [
      'read-tree',
      '--no-recurse-submodules',
      '--reset',
      `--index-output=${env.GIT_INDEX_FILE}`,
      tree,
    ]);
  }

  private async stage(env: IndexEnvironment, files: string[], entries: TreeEntry[]): Promise<void> {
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
