import { examineTests } from '../acceptance/examine-tests';
import { testsTrailers } from '../acceptance/landed-tests';
import { everyTime, verifierLabel } from '../config/verifier';
import { pathsOf } from '../git/tree';
import type { Story } from '../plan/plan';
import { storyPrompt } from '../prompt/build';
import { progressLine } from '../prompt/progress';
import { verifiersOf } from '../start/choose-verifiers';
import { storySubject } from '../status/commit-message';
import { storyTrailers } from '../status/story-commits';
import { inEnglish } from '../text/language';
import { awaitedFailures } from '../verdict/awaited-failures';
import { describeEarlier } from '../verdict/feedback';
import { foldProblems } from '../verdict/fold-problems';
import { describeReason } from '../verdict/reasons';
import {
  allProblems,
  findResult,
  openProblems,
  type Problem,
  problemsLess,
} from '../verdict/results/problems';
import { type Aim, canWait, targetOf } from '../verdict/target';
import type { Task, Verification } from '../verify/task';
import type { CommitProposal } from '../workspace/commit-step';

const PROBLEMS_NAMED = 200;

const named = (problems: Problem[]): string[] => foldProblems(problems).slice(0, PROBLEMS_NAMED);

/** One story of the plan. Accepted work is committed together with its marker. */
export function storyTask(context: Verification, story: Story): Task {
  const { config, journal, workspace, checker } = context;
  const { id, title } = story;
  const key = workspace.own.keyOf(story);
  const verify = everyTime(verifiersOf(story));
  const others = workspace.own.readPlan().stories.filter((one) => !one.done && one.id !== id);
  const shared = others.flatMap(verifiersOf).map(verifierLabel);
  const othersOpen = others.some(
    (one) => !one.skipped && journal.ledger.standing(workspace.own.keyOf(one))?.state !== 'skipped',
  );
  const aim: Aim = {
    kind: 'story',
    title,
    verify: verify.map(verifierLabel),
    shared,
    othersOpen,
    awaited: journal.ledger.awaited(key),
    isCheckpoint: story.kind === 'checkpoint',
  };
  return {
    key: { slot: 'story', subject: JSON.stringify([key.plan, id]), story: key },
    story,
    aim,
    verify,
    gate: [],
    examine: examineTests,
    promise: 'COMPLETE',
    prompt(setting) {
      const { baseline, attempts, feedback, tests } = workspace.notes;
      const authored = tests?.state === 'written' ? tests : undefined;
      const standing = journal.ledger.standing(key);
      const target = targetOf(aim, baseline, checker.tolerated)?.problems;
      const open = openProblems(baseline, checker.tolerated);
      const owed = target || authored || setting.isAuthor || canWait(aim, open) ? [] : open;
      return storyPrompt({
        ...setting,
        story,
        goal: workspace.own.readGoal(),
        stories: workspace.own.readPlan().stories,
        planFile: key.plan,
        attempt: attempts + 1,
        maxAttempts: config.maxAttempts,
        authored: authored && { files: pathsOf(authored.files), ref: authored.ref },
        targets: authored?.failures ?? named(target ?? []),
        owed: named(owed),
        unrelated: named(problemsLess(allProblems(baseline), target ?? owed)),
        parked: parkedStories(context),
        earlier: feedback ? undefined : describeEarlier(journal.ledger.attempts(key).at(-1)),
        note: standing?.state === 'open' ? standing.note : undefined,
      });
    },
    commitFor(verdict, facts, ref) {
      if (verdict.kind !== 'accepted') return undefined;
      const { evidence } = verdict;
      const { explanation } = workspace.notes;
      const green = aim.verify.filter((label) => findResult(facts.checks, label)?.state === 'green');
      return {
        subject: storySubject(story),
        trailers: {
          'Ralph-Story': id,
          'Ralph-Evidence': evidence,
          ...storyTrailers(workspace.project, key),
          ...(explanation && { 'Ralph-Tests-Changed': explanation }),
          ...testsTrailers(facts),
          ...(awaitedFailures(facts).length > 0 && { 'Ralph-Tests-First': 'they fail until a later story' }),
        },
        mark: {
          story: key,
          standing: { state: 'done', evidence, ref, ...(evidence === 'approved' && { green }) },
          line: progressLine({ id, title, what: `done (${evidence})`, date: new Date() }),
        },
      };
    },
  };
}

/** Opens a done story again. With `undone`, which holds its work, that is reverted too. */
export function reopenStory(
  { workspace }: Verification,
  story: Story,
  note?: string,
  undone?: string,
): Promise<void> {
  const { id, title } = story;
  const key = workspace.own.keyOf(story);
  const proposal: CommitProposal = {
    subject:
      undone === undefined ? storySubject(story, 'chore', 'reopen') : storySubject(story, 'revert', 'revert'),
    trailers: { 'Ralph-Reopens': id, ...storyTrailers(workspace.project, key) },
    mark: {
      story: key,
      standing: { state: 'open', note, shown: undone },
      line: progressLine({ id, title, what: undone === undefined ? 'reopened' : 'undone', date: new Date() }),
    },
  };
  return workspace.reopen(proposal, undone);
}

function parkedStories({ journal, workspace: { own } }: Verification): string[] {
  return own.readPlan().stories.flatMap((story) => {
    const standing = story.done ? undefined : journal.ledger.standing(own.keyOf(story));
    return standing?.state === 'parked'
      ? [`${story.id}: ${story.title} (${inEnglish(describeReason(standing.reason.code))})`]
      : [];
  });
}
