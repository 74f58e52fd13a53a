import { everyTime, verifierLabel } from '../config/verifier';
import { readHead } from '../git/head';
import { overlay, treeOrEmpty } from '../git/tree';
import { findResult } from '../verdict/problems';
import { rejected } from '../verdict/verdict';
import { absorb } from './absorb';
import { assess, type Assessment } from './assess';
import { confirm, type Proposal, propose, requireMarked, withdraw } from './commit';
import type { Scene } from './task';

/** Says how work is committed, or that work with this assessment is not. */
export type Describe = (assessment: Assessment) => Omit<Proposal, 'files'> | undefined;

/** Commits the work. A hook that fails is a failed check, and after one that changes files the checks run again. */
export async function commitWork(scene: Scene, first: Assessment, describe: Describe): Promise<Assessment> {
  const { session, site, work } = scene;
  const hooked = site.committer.hasHooks();
  let assessment = first;
  for (let round = 1; ; round++) {
    const proposal = describe(assessment);
    if (!proposal) return assessment;
    if (hooked) await absorb(session.journal, site, work);
    const files = (await site.changes(work.base, work.seen)).map(({ path }) => path);
    const spare = work.userFiles.filter((file) => !files.includes(file));
    const result = await propose(session, site, { ...proposal, files, spare, verified: work.seen });
    const made = result.kind === 'made' ? result.commit : undefined;
    const rewritten = hooked && (await rewrote(scene, files));

    // A hook that rewrites files every time, such as one that stamps them, has its second commit checked in place.
    if (rewritten && made !== undefined && round > 1) assessment = await recheck(scene, assessment);
    if (made !== undefined && (!rewritten || (round > 1 && describe(assessment)))) {
      const finish = (): void => {
        confirm(session.journal, site, result.step, made);
        requireMarked(site, result.step);
      };
      return { ...assessment, finish };
    }
    await withdraw(site, result.step, made);
    session.signal.throwIfAborted();
    if (result.kind === 'refused' && (!rewritten || round > 1)) {
      return { ...assessment, verdict: rejected('commit-hook', [result.output.slice(-4000)]) };
    }
    if (round > 1) return assessment;
    if (made !== undefined) await joinWork(scene, made);
    await absorb(session.journal, site, work);
    assessment = await recheck(scene, assessment);
  }
}

async function rewrote({ site, work }: Scene, files: string[]): Promise<boolean> {
  const edits = await site.changes(work.seen, await site.snapshots.take());
  return edits.some(({ path }) => files.includes(path) || !site.byProducts.has(path));
}

/** What a hook added to the commit is part of the work, and is committed or parked with it. */
async function joinWork({ site, work }: Scene, commit: string): Promise<void> {
  const committed = await site.changes(await treeOrEmpty(site.project, work.head.commit), commit);
  const paths = new Set(committed.map(({ path }) => path));
  const edits = await site.changes(work.seen, await site.snapshots.take());
  const added = edits.filter(({ path }) => paths.has(path)).map(({ after }) => after);
  work.seen = await overlay(site.project, work.seen, added);
}

async function recheck(scene: Scene, earlier: Assessment): Promise<Assessment> {
  const again = await assess(scene, earlier.claimed);
  return {
    ...again,
    findings: [...earlier.findings.filter(({ kind }) => kind === 'put-back'), ...again.findings],
  };
}

/** Accepted work is the next baseline, so that an iteration costs one run of the checks. */
export async function adopt(
  { session, site, work }: Scene,
  { verifiers, checks }: Assessment,
): Promise<void> {
  session.verifiers = verifiers;
  const results = everyTime(verifiers).flatMap(
    (verifier) => findResult(checks, verifierLabel(verifier)) ?? [],
  );
  site.verified = { tree: work.seen, results };
  work.head = await readHead(site.project);
  const committed = new Set((await site.changes(work.base, work.seen)).map(({ path }) => path));
  const userFiles = work.userFiles.filter((file) => !committed.has(file));
  site.committed = { tree: work.seen, commit: work.head.commit, userFiles };
}
