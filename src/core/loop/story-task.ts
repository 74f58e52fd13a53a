import { harden } from '../checks/harden';
import { everyTime, verifierLabel } from '../config/verifier';
import type { Plan, Story } from '../plan/plan';
import { storyPrompt } from '../prompt/build';
import { bullets } from '../prompt/fit';
import { progressLine } from '../prompt/progress';
import { oneLine } from '../text/plain';
import { describeProblem, describeReason } from '../verdict/describe';
import { targetOf } from '../verdict/target';
import type { Evidence } from '../verdict/verdict';
import { adopt, commitWork } from './accept';
import type { Assessment } from './assess';
import { attemptRef } from './attempt';
import type { Proposal } from './commit';
import type { Site } from './site';
import type { Scene, Task } from './task';

const TARGETS_NAMED = 200;

export const verifiersOf = (story: Story): Story['verify'] =>
  story.verify.map((verifier) => harden(verifier).verifier);

/** One story of the plan. Accepted work is committed together with its marker. */
export function storyTask(site: Site, story: Story): Task {
  const verify = everyTime(verifiersOf(story));
  const others = site.readPlan().stories.filter(({ id, done }) => !done && id !== story.id);
  const shared = others.flatMap(verifiersOf).map(verifierLabel);
  return {
    slot: 'story',
    subject: JSON.stringify([site.own.plan, story.id]),
    story,
    aim: { kind: 'story', title: story.title, verify: verify.map(verifierLabel), shared },
    verify,
    gate: [],
    promise: 'COMPLETE',
    prompt(setting, scene) {
      const { session, task, work } = scene;
      const standing = session.journal.ledger.standing(site.keyOf(story));
      const target = targetOf(task.aim, work.baseline, session.tolerated ?? []);
      return storyPrompt({
        ...setting,
        story,
        planFile: site.own.plan ?? '',
        attempt: work.attempts + 1,
        maxAttempts: session.config.maxAttempts,
        targets: target?.problems.slice(0, TARGETS_NAMED).map(describeProblem) ?? [],
        parked: parkedIn(scene, site.readPlan()),
        earlier: work.feedback ? undefined : earlierAttempt(scene, story),
        note: standing?.state === 'open' ? standing.note : undefined,
      });
    },
    settle: (scene, assessment) => commitStory(scene, story, assessment),
  };
}

/** A user's note on a retry mostly answers what the last attempt ran into, which a fresh agent does not know. */
function earlierAttempt({ session, site }: Scene, story: Story): string | undefined {
  const last = session.journal.ledger.attempts(site.keyOf(story)).at(-1);
  if (!last || last.verdict.kind === 'accepted') return undefined;
  const { code, details } = last.verdict.reason;
  const where = `Its work is not in the files. To see it: git show ${last.ref}`;
  return [where, describeReason(code), bullets(details)].join('\n\n');
}

function parkedIn({ session, site }: Scene, plan: Plan): string[] {
  return plan.stories.flatMap((story) => {
    const standing = story.done ? undefined : session.journal.ledger.standing(site.keyOf(story));
    return standing?.state === 'parked'
      ? [`${story.id}: ${story.title} (${describeReason(standing.reason.code)})`]
      : [];
  });
}

async function commitStory(scene: Scene, story: Story, assessment: Assessment): Promise<Assessment> {
  const settled = await commitWork(scene, assessment, ({ verdict }) =>
    verdict.kind === 'accepted' ? storyCommit(scene, story, verdict.evidence, attemptRef(scene)) : undefined,
  );
  if (settled.verdict.kind === 'accepted') await adopt(scene, settled);
  return settled;
}

/** The commit that closes a story. `ref` holds its work. */
export function storyCommit(
  { site, work }: Scene,
  story: Story,
  evidence: Evidence,
  ref: string,
): Omit<Proposal, 'files'> {
  const { id, title } = story;
  return {
    subject: subjectFor('feat', story),
    trailers: {
      'Ralph-Story': id,
      'Ralph-Evidence': evidence,
      ...(work.explanation && { 'Ralph-Tests-Changed': work.explanation }),
    },
    mark: {
      story: site.keyOf(story),
      standing: { state: 'done', evidence, ref },
      line: progressLine({ id, title, what: `done (${evidence})`, date: new Date() }),
    },
  };
}

/** In the conventional form, and short enough, for the commit-message hooks that many projects have. */
export function subjectFor(type: string, { id, title }: Story): string {
  const start = `${type}: [${oneLine(id)}]`;
  return `${start} ${oneLine(title, Math.max(20, 99 - start.length))}`;
}
