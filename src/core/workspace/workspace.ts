import type { CheckResult } from '../checks/result';
import type { Refusal } from '../git/commit/refusal';
import { type Head, readHead, sameHead } from '../git/head';
import { keep } from '../git/kept';
import type { Project } from '../git/project';
import { requireBranch } from '../git/require-state';
import { beforeOf, overlay, pathsOf, type TreeChange, type TreeEntry } from '../git/tree';
import { isSameStory, type StoryKey } from '../journal/events';
import type { OwnPaths } from '../plan/own-paths';
import { absorbEdits, beginWork, editsMatter } from './absorb-edits';
import { bringIn, revertStory } from './apply-kept';
import { type Candidate, candidateOf, NO_TURN } from './candidate';
import { CheckEdits } from './check-edits';
import { Checkout, type Holder } from './checkout';
import { type CommitProposal, confirm, requireMarked, withdraw } from './commit-step';
import { commitReopening, commitWork, hasUncommittedWork } from './commit-work';
import type { OwnFiles } from './own-files';
import { parkStory, shelveWork, type Unfinished } from './park-story';
import { beginStep, endStep, type Pending, type Steps } from './steps';
import { putBack, withSwapped } from './swap';
import { beginTurn, endTurn, type TurnAccess } from './turn';
import { dropWork, loadWork, saveWork, type Slot, type Work, type WorkKey, type WorkNotes } from './work';
import { createJob, exchangeNotes, type Given, givenTo, retireJobs, syncJob } from './worktrees';

/** A turn that is under way. A chat loop keeps it between its processes. */
export type OpenTurn = Pending<'turn'>;

/** What a workspace has learnt in a run. It is plain JSON, for the same reason. */
export interface TreeMemory {
  /** The latest results of the project's verifiers on a tree without unfinished work. */
  verified?: { tree: string; results: CheckResult[] };
  byProducts: string[];
  generated?: string[];
  unsettled?: string[];
}

const LEARNT = ['byProducts', 'generated', 'unsettled'] as const;

/** The owner of one working tree, its index and its branch, and of the unfinished work in it. */
export class Workspace {
  private current: Work | undefined;
  private verified: TreeMemory['verified'];
  /** Where HEAD was when work was first taken up. */
  private home: Head | undefined;
  private lastKept = '';
  private given: Given | undefined;

  private constructor(private readonly checkout: Checkout) {}

  static async open(
    project: Project,
    own: OwnPaths,
    holder: Holder,
    memory: TreeMemory,
    turn?: OpenTurn,
  ): Promise<Workspace> {
    const workspace = new Workspace(await Checkout.open(project, own, holder, turn?.turn.head));
    workspace.verified = memory.verified;
    for (const kind of LEARNT) for (const file of memory[kind] ?? []) workspace.checkout[kind].add(file);
    return workspace;
  }

  get project(): Project {
    return this.checkout.project;
  }

  /** The plan, the goal and the progress file. None of them is work, or bears on a check. */
  get own(): Pick<
    OwnFiles,
    'paths' | 'all' | 'readPlan' | 'addStories' | 'keyOf' | 'readGoal' | 'readProgress' | 'editProgress'
  > {
    return this.checkout.own;
  }

  get submodules(): string[] {
    return this.checkout.snapshots.submodules;
  }

  get memory(): TreeMemory {
    const { byProducts, generated, unsettled } = this.checkout;
    return {
      verified: this.verified,
      byProducts: [...byProducts],
      generated: [...generated],
      unsettled: [...unsettled],
    };
  }

  // The work

  get notes(): Readonly<WorkNotes> {
    return this.work;
  }

  async note(notes: Partial<WorkNotes>): Promise<void> {
    await this.save({ ...this.work, ...notes });
  }

  /** The story whose work is in the tree, if there is one. */
  async unfinishedStory(): Promise<StoryKey | undefined> {
    return (await this.load('story'))?.story;
  }

  /** Goes on with the unfinished work for `key`, or begins it. Returns the files of it that were edited meanwhile. */
  async takeUp(key: WorkKey): Promise<string[]> {
    const { checkout, verified } = this;
    const head = await readHead(this.project);
    await requireBranch(this.project, (this.home ??= head), head);
    const found = await this.load(key.slot);
    if (found?.subject === key.subject && isSameStory(found.story, key.story)) {
      await this.save(await absorbEdits(checkout, { ...found, story: key.story }));
      const edited = new Set(pathsOf(await checkout.changes(found.seen, this.work.seen)));
      return pathsOf(await this.changes()).filter(
        (file) => edited.has(file) && !checkout.byProducts.has(file),
      );
    }
    // Another story's leftovers would be verified and committed with this one.
    await this.shelve(key.slot);
    const work = await beginWork(checkout, key);
    const isKnown = verified && !editsMatter(checkout, await checkout.changes(verified.tree, work.base));
    this.current = work;
    await this.note({ baseline: isKnown ? verified.results : [] });
    return [];
  }

  /** The work as it was last seen. */
  candidate(arrival = NO_TURN): Promise<Candidate> {
    return candidateOf(this.checkout, this.work, arrival);
  }

  /** Keeps the work under `ref`, as a child of the tree on which it was done. */
  async keep(ref: string): Promise<void> {
    const { seen: tree, baseCommit } = this.work;
    const kept = [ref, tree, baseCommit].join();
    if (kept !== this.lastKept)
      await keep(this.project, { tree, ref, parents: [baseCommit], message: "The agent's work" });
    this.lastKept = kept;
  }

  // Its way into the tree

  beginTurn(access: TurnAccess): Promise<OpenTurn> {
    return beginTurn(this.checkout, this.work, access);
  }

  async endTurn(turn: OpenTurn): Promise<Candidate> {
    const { work, arrival } = await endTurn(this.checkout, turn, this.work);
    this.current = work;
    return this.candidate(arrival);
  }

  /** Leaves the turn to a later process, which the caller has told of it. It no longer means a crash. */
  suspendTurn(): void {
    endStep(this.project, 'turn');
  }

  /** From here on a crash is mended like a runner's. False if the turn's work is gone. */
  async resumeTurn(turn: OpenTurn): Promise<boolean> {
    if (!(await this.load(turn.slot))) return false;
    this.checkout.snapshots.shield(turn.shielded);
    beginStep(this.checkout, 'turn', turn);
    return true;
  }

  /** Applies the work that `ref` keeps. If it conflicts, nothing changes. */
  async bringIn(ref: string): Promise<Candidate> {
    const { work, conflicts } = await bringIn(this.checkout, this.work, ref);
    this.current = work;
    await this.checkout.holder.afterRewrite?.(this.project, pathsOf(await this.changes()));
    return this.candidate({
      ...NO_TURN,
      ...(conflicts.length > 0 && { obstacle: { code: 'conflict', details: conflicts } }),
    });
  }

  /** Undoes a part of the candidate. What stood there is kept. */
  async putBack(candidate: Candidate, entries: TreeEntry[]): Promise<Candidate> {
    const { checkout, work } = this;
    const { ref } = await checkout.keep(
      'put-back',
      'The files as the agent left them',
      work.seen,
      work.baseCommit,
    );
    await putBack(checkout, entries, work.seen);
    await this.save({ ...work, seen: await overlay(this.project, work.seen, entries) });
    const findings = [{ kind: 'put-back' as const, files: pathsOf(entries), ref }, ...candidate.findings];
    return this.candidate({ ...candidate, findings });
  }

  // Checking it

  /** Runs checks on the tree as it would be without the work. What they write does not count as an edit. */
  async withoutWork<T>(measure: () => Promise<T>): Promise<T> {
    const { checkout, current } = this;
    const without = current ? beforeOf(await this.changes()) : [];
    return withSwapped(checkout, without, async () => {
      const before = await checkout.look();
      const result = await measure();
      const { tree, head } = await checkout.look();
      if (sameHead(before.head, head))
        for (const file of pathsOf(await checkout.changes(before.tree, tree))) checkout.byProducts.add(file);
      if (without.length === 0) checkout.snapshots.shield();
      return result;
    });
  }

  /** Notes what the project's verifiers say of the tree without the work, so that the next work can start from it. */
  async noteBaseline(results: CheckResult[]): Promise<void> {
    this.verified = { tree: this.current?.base ?? (await this.checkout.snapshots.take()), results };
  }

  /** Runs `use` while `entries` stand in for the real files. */
  async withSwapped<T>(entries: TreeEntry[], use: () => Promise<T>): Promise<T> {
    return withSwapped(this.checkout, entries, use, pathsOf(await this.changes()));
  }

  /**
   * Returns a function to call after each run of checks. It takes in what has changed meanwhile, and says whether
   * what they said still holds.
   */
  watchChecks(rerun: () => Promise<unknown>): () => Promise<boolean> {
    const edits = new CheckEdits(this.checkout, rerun);
    return async () => {
      const { work, isVoid } = await edits.takeIn(this.work);
      if (work.seen === this.work.seen && sameHead(work.head, this.work.head)) this.current = work;
      else await this.save(work);
      return !isVoid;
    };
  }

  // Its way out

  hasUncommittedWork(): Promise<boolean> {
    return hasUncommittedWork(this.checkout, this.work);
  }

  /** Commits the work as it was checked. A commit that stands is then to be confirmed or withdrawn. */
  async commit(proposal: CommitProposal, isAgain: boolean): Promise<CommitOutcome> {
    const { checkout, work: before } = this;
    const { work, ...outcome } = await commitWork(checkout, before, proposal, isAgain);
    if (outcome.kind === 'made') this.current = work;
    else await this.save(work);
    if (outcome.kind === 'refused') return outcome;
    const { kind, made } = outcome;
    return {
      kind,
      standing: made && {
        holdsWork: async () =>
          (await checkout.changes(work.seen, this.work.seen)).every(({ path }) =>
            checkout.byProducts.has(path),
          ),
        confirm: (results) => this.confirm(made.step, made.commit, results),
        withdraw: async () => {
          await withdraw(checkout, made.step, made.commit);
          await this.save({ ...this.work, head: before.head, committed: before.committed });
        },
      },
    };
  }

  /** Takes the story's work out of the tree, and keeps it. */
  async park(story: StoryKey, where: Unfinished): Promise<void> {
    const work = await this.load('story');
    if (work && isSameStory(work.story, story)) {
      this.current = undefined;
      await parkStory(this.checkout, work, story, where);
    } else this.checkout.holder.journal.record({ type: 'story-moved', story, standing: where });
  }

  /** Moves unfinished work out of the way. A story's comes back when its turn comes. */
  async shelve(slot: Slot = 'story'): Promise<void> {
    const work = await this.load(slot);
    this.current = undefined;
    if (work) await shelveWork(this.checkout, work);
  }

  /** Takes work that was brought in out of the tree again. It is still in the ref that it came from. */
  async sendBack(): Promise<void> {
    const changes = await this.changes();
    await putBack(this.checkout, beforeOf(changes), this.work.seen);
    await this.forget();
    await this.checkout.holder.afterRewrite?.(this.project, pathsOf(changes));
  }

  /** Whatever the work has left in the tree is the user's from now on. */
  async forget(): Promise<void> {
    await dropWork(this.project, this.work.slot);
    this.current = undefined;
  }

  /** Opens a done story again in a commit of its own, which also reverts the work in `commitish`, if given. */
  reopen(proposal: CommitProposal, commitish?: string): Promise<void> {
    return commitish === undefined
      ? commitReopening(this.checkout, proposal)
      : revertStory(this.checkout, commitish, proposal);
  }

  // Parallel jobs

  async createJob(number: number, copy: string[]): Promise<Workspace> {
    return new Workspace(await createJob(this.checkout, number, copy));
  }

  /** Makes this job's tree what `main` is. */
  async syncWith(main: Workspace): Promise<void> {
    this.current = undefined;
    const changed = await syncJob(this.checkout, main.checkout);
    if (this.given) await this.checkout.holder.afterRewrite?.(this.project, changed);
    this.verified = main.verified;
    this.given = givenTo(this.checkout);
  }

  exchangeNotesWith(main: Workspace): void {
    if (this.given) exchangeNotes(this.checkout, main.checkout, this.given);
    this.given = givenTo(this.checkout);
  }

  retireJobs(): Promise<void> {
    return retireJobs(this.checkout);
  }

  private get work(): Work {
    if (!this.current) throw new Error('No work has been taken up.');
    return this.current;
  }

  private changes(): Promise<TreeChange[]> {
    return this.checkout.changes(this.work.base, this.work.seen);
  }

  private async load(slot: Slot): Promise<Work | undefined> {
    if (this.current?.slot !== slot) this.current = await loadWork(this.project, slot);
    this.checkout.snapshots.shield(this.current?.shielded ?? []);
    return this.current;
  }

  private async save(changed: Work): Promise<void> {
    const work = { ...changed, shielded: this.checkout.snapshots.shield([]) };
    await saveWork(this.project, work, this.current);
    this.current = work;
  }

  /** `results` are the next baseline, so that an iteration costs one run of the checks. */
  private async confirm(step: Steps['commit'], commit: string, results: CheckResult[]): Promise<void> {
    const { checkout, work } = this;
    if (!step.mark) await saveWork(this.project, work);
    await confirm(checkout, step, commit);
    if (!step.mark) return;
    const committed = new Set([...pathsOf(await this.changes()), ...(work.adopted ?? [])]);
    checkout.noteCommit(
      work.seen,
      commit,
      work.userFiles.filter((file) => !committed.has(file)),
    );
    this.verified = { tree: work.seen, results };
    this.current = undefined;
    requireMarked(checkout, step.mark.story.id);
  }
}

export type CommitOutcome =
  { kind: 'made' | 'changed'; standing?: StandingCommit } | { kind: 'refused'; refusal: Refusal };

/** A commit that is on the branch, and can still be taken back. */
export interface StandingCommit {
  /** Whether the work is still what the commit holds. */
  holdsWork(): Promise<boolean>;
  confirm(results: CheckResult[]): Promise<void>;
  withdraw(): Promise<void>;
}
