import path from 'node:path';
import { isConfining } from '../../process/confinement';
import { stampOf } from '../../process/files';
import { runProcess } from '../../process/run';
import { maskSecrets } from '../../process/secrets';
import { plain } from '../../text/plain';
import { isInTree } from '../files';
import { type Head, readHead } from '../head';
import { findMarked, parentOf } from '../history';
import type { Hooks } from '../hooks';
import { LOOP_IDENTITY } from '../kept';
import type { Project } from '../project';
import { git, gitAnswer, gitFailure } from '../run';
import {
  copyIndex,
  indexStamp,
  readStaging,
  replaceIndex,
  resetIndex,
  type Staging,
  stagingChanged,
} from '../staging';
import {
  afterOf,
  beforeOf,
  diffCommits,
  diffTrees,
  stageEntries,
  stageFiles,
  type TreeChange,
  type TreeEntry,
  withIndex,
} from '../tree';
import { remake, signsCommits } from './remake';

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
    const roles = ['GIT_AUTHOR_IDENT', 'GIT_COMMITTER_IDENT'];
    const known = await Promise.all(roles.map((role) => gitAnswer(project.top, ['var', role])));
    return new Committer(project, known.every(Boolean) ? {} : LOOP_IDENTITY, hooks);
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
      // Written from the real index, whose file times spare git from reading every file again.
      else await resetIndex(project, before.commit, `--index-output=${env.GIT_INDEX_FILE}`);
      const gone = new Set(files.filter((file) => !isInTree(path.resolve(project.root, file))));
      const present = files.filter((file) => !gone.has(file));
      await stageFiles(project, ['--force-remove'], [...gone], env);
      await stageFiles(project, ['--add', '--remove', '--replace'], present, env);
      await stageEntries(project, entries, env);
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
      const beyond = async (commit: string): Promise<TreeChange[]> =>
        staged === undefined ? [] : diffTrees(project, staged, commit);
      const spared = new Set(spare);
      const added = beforeOf((await beyond(first)).filter((change) => spared.has(change.path)));
      const made =
        first === head && (signsLater || added.length > 0)
          ? await remake(project, { commit: first, parent, entries: added, env: identity, tag, signal })
          : { twin: first };
      if ('output' in made) return { kind: 'refused', over: 'signature', ...made };
      const commit = made.twin;
      if (plainly && isNext && added.length === 0 && replaceIndex(project, env.GIT_INDEX_FILE, staging))
        this.known = { commit, staging: { ...staging, stamp: indexStamp(project) } };
      else await this.syncIndex(parent, commit);
      return { kind: 'made', commit, parent, altered: await beyond(commit) };
    });
  }

  /** What the user has staged. Git is asked only if the index or HEAD has changed since the last time. */
  async staging({ commit }: Head): Promise<Staging> {
    if (!this.known || this.known.commit !== commit || stagingChanged(this.project, this.known.staging))
      this.known = { commit, staging: await readStaging(this.project, { commit }) };
    return this.known.staging;
  }

  /** Brings the user's index up to date for the paths that changed when HEAD went from one commit to the other. */
  async syncIndex(from: string | undefined, to: string | undefined): Promise<void> {
    await stageEntries(this.project, afterOf(await diffCommits(this.project, from, to)));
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
}
