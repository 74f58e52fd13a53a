import { t } from '@vscode/l10n';
import type { AgentReply } from '../agents/reply';
import { showChange } from '../guard/show-change';
import { readReview, reviewPrompt } from '../prompt/review';
import { describeFacts } from '../verdict/describe-facts';
import type { Stage } from './stage';

/** An answer that cannot be read is asked for again before it costs the story an attempt. */
const TRIES = 2;

/** Shows the work to the reviewer, who can reject it, and can never accept what the checks did not. */
export const askReviewer =
  (ask: (prompt: string) => Promise<AgentReply>): Stage =>
  async (
    { journal, workspace: { project, own } },
    { task: { story }, candidate: { base, changes }, facts },
  ) => {
    if (!story) return undefined;
    const change = await showChange(project, base, changes);
    const prompt = reviewPrompt({ story, goal: own.readGoal(), change, facts: describeFacts(facts) });
    journal.inform(t`The reviewer reads the change.`);
    for (let tries = 0; tries < TRIES; tries++) {
      const reply = await ask(prompt);
      const answer = readReview(reply.message);
      if (answer.kind === 'reject') return { reviewerObjects: answer.reasons };
      if (answer.kind === 'pass' && reply.outcome.kind === 'finished') return {};
    }
    return { reviewerObjects: [t`The reviewer's answer could not be read.`] };
  };
