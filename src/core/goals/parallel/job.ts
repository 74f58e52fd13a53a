import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../../error';
import { readHead, setHead } from '../../git/head';
import { keyOf, type Project } from '../../git/project';
import { restoreStaging } from '../../git/staging';
import { diffTrees } from '../../git/tree';
import {
  addWorktree,
  forgetWorktrees,
  ignoredMatching,
  mirror,
  projectIn,
  removeWorktree,
  worktreesFolder,
} from '../../git/worktree';
import { measure } from '../../loop/baseline';
import { shelve } from '../../loop/park';
import { mendSteps } from '../../loop/recover';
import type { Session } from '../../loop/session';
import { Site } from '../../loop/site';
import { dropWork, loadWork } from '../../loop/work';
import { addStories } from '../../plan/edit';
import { listFolder } from '../../process/files';
import { oneLine } from '../../text/plain';
import { findResult, labelOf } from '../../verdict/problems';
import { setUp } from '../set-up';

const jobPrefix = (project: Project): string =>
  path.join(worktreesFolder(project), `job-${keyOf(project.store).slice(0, 6)}-`);

/** A worktree in which stories are worked on one after another. Only its work leaves it, through the landing queue. */
export class Job {
  /** The progress file and the stories as the main tree last gave them. */
  private given = { progress: '', stories: new Set<string>() };
  private proven = false;

  private constructor(
    private readonly session: Session,
    private readonly main: Site,
    readonly site: Site,
  ) {}

  /** One at a time: git cannot add two worktrees at once. */
  static async create(session: Session, main: Site, number: number): Promise<Job> {
    const project = await addWorktree(main.project, `${jobPrefix(main.project)}${number}`);
    fs.rmSync(project.treeStore, { recursive: true, force: true });
    mirror(main.project, project, await ignoredMatching(main.project, session.config.copy));
    return new Job(session, main, await Site.open(project, main.own, main.tag, session.signal));
  }

  /** Makes its files and HEAD those of the main tree, which must be at rest. Its own work has to be kept by now. */
  async sync(): Promise<void> {
    const { main, site } = this;
    const [wanted, found, head] = await Promise.all([
      main.snapshots.take(),
      site.snapshots.take(),
      readHead(main.project),
    ]);
    dropWork(site.project, 'story');
    await site.snapshots.write((await diffTrees(site.project, found, wanted)).map(({ after }) => after));
    await setHead(site.project, { commit: head.commit });
    await restoreStaging(site.project, { entries: [], stamp: '' });
    site.verified = main.verified;
    this.takeNotes();
  }

  /** Sets it up at its first use. A verifier that works only in the user's folder would fail every story here. */
  async prove(): Promise<void> {
    const { session, site } = this;
    const expected = site.verified?.results ?? [];
    if (this.proven) return;
    await setUp(session, site.project, site.tag);
    const results = await measure(
      { session, site },
      expected.map(({ verifier }) => verifier),
    );
    const broken = results.find((result) => {
      const there = findResult(expected, labelOf(result))?.state;
      return result.state !== there && (there === 'green' || result.state === 'missing');
    });
    if (broken) {
      throw new RalphError(
        'verifier',
        t`${labelOf(broken)} works in your folder, but not in a fresh worktree: ${oneLine(broken.tail.slice(-400), 400)}`,
        t`In .ralph/config.json, set "setup" (such as "npm ci"), and list the ignored files that it needs under "copy".`,
      );
    }
    site.verified = { tree: await site.snapshots.take(), results };
    this.proven = true;
  }

  /** Hands the agent's notes and new stories to the main tree, and takes the latest guardrails and plan from it. */
  exchangeNotes(): void {
    const { main, site, given } = this;
    const known = new Set(given.progress.split(/\r?\n/));
    const notes = site
      .readProgress()
      .split(/\r?\n/)
      .filter((line) => line.trim() && !known.has(line));
    if (notes.length > 0) main.addProgress(notes.join('\n'));
    const taken = new Set(main.readPlan().stories.map(({ id }) => id));
    const added = site.readPlan().stories.filter(({ id }) => !given.stories.has(id) && !taken.has(id));
    if (added.length > 0) main.writePlan(addStories(main.readPlan(), added));
    mirror(main.project, site.project, main.ownPaths);
    this.takeNotes();
  }

  private takeNotes(): void {
    const { site } = this;
    this.given = {
      progress: site.readProgress(),
      stories: new Set(site.readPlan().stories.map(({ id }) => id)),
    };
  }
}

/** Moves the work in every job's worktree to a ref, and only then removes the worktree. After a crash too. */
export async function retireJobs({ journal, signal }: Session, main: Site): Promise<void> {
  const folders = listFolder(worktreesFolder(main.project)).filter((folder) =>
    folder.startsWith(jobPrefix(main.project)),
  );
  for (const folder of folders) {
    const project = projectIn(main.project, folder);
    if (!project) {
      // Git was killed while it made or removed this one.
      fs.rmSync(folder, { recursive: true, force: true });
      continue;
    }
    await mendSteps(project, main.tag, () => journal, signal);
    const work = loadWork(project, 'story');
    if (work?.story && journal.ledger.standing(work.story)?.state !== 'done') {
      const site = await Site.open(project, main.own, main.tag, signal);
      site.snapshots.shield(work.shielded);
      // Commits on its detached HEAD go with the worktree.
      await shelve(journal, site, { ...work, committed: [] });
    }
    await removeWorktree(main.project, project);
  }
  forgetWorktrees(main.project, jobPrefix(main.project));
}
