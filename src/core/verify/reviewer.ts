import { t } from '@vscode/l10n';
import type { AgentReply } from '../agents/reply';
import { diffText } from '../git/history';
import { commitTree } from '../git/kept';
import { afterOf, overlay } from '../git/tree';
import { readReview, reviewPrompt } from '../prompt/review';
import type { Stage } from './task';

/** An answer that cannot be read is asked for again before it costs the story an attempt. */
const TRIES = 2;

/** Shows the work to the reviewer, who can reject it, and can never accept what the checks did not. */
export const askReviewer =
  (ask: (prompt: string) => Promise<AgentReply>): Stage =>
  async ({ journal, workspace: { project } }, { task: { story }, candidate: { base, changes } }) => {
    if (!story) return undefined;
    // The agent's changes alone, without the loop's own files.
    const parent = await commitTree(project, base, 'Before the work');
    const work = await commitTree(project, await overlay(project, base, afterOf(changes)), 'For review', [
      parent,
    ]);
    const prompt = reviewPrompt({ story, diff: await diffText(project, work) });
    journal.inform(t`The reviewer reads the change.`);
    for (let tries = 0; tries < TRIES; tries++) {
      const reply = await ask(prompt);
      const answer = readReview(reply.message);
      if (answer.kind === 'reject') return { reviewerObjects: answer.reasons };
      if (answer.kind === 'pass' && reply.outcome.kind === 'finished') return {};
    }
    return { reviewerObjects: [t`The reviewer's answer could not be read.`] };
  };
