import { t } from '@vscode/l10n';
import { agentFailure } from '../../agents/failure';
import type { AgentAction } from '../../agents/reply';
import type { Agent } from '../../agents/resolve';
import { runAgent } from '../../agents/run';
import { RalphError } from '../../error';
import type { NewStory } from '../../plan/plan';
import { withScratchLog } from '../../process/scratch';
import { oneLine } from '../../text/plain';
import type { Trial } from '../trial';
import { type Brief, plannerPrompt } from './planner-prompt';
import { readProposal } from './proposal';

const TRIES = 2;
const BEGINS_ANSWER = /^\s*(?:```json|[[{]\s*$)|"(?:id|title)"\s*:/m;

interface Setting extends Trial {
  onAction?: (action: AgentAction) => void;
}

/** Has a read-only agent write stories. An answer that is no valid plan goes back to it with the fault. */
export async function askPlanner(agent: Agent, brief: Brief, setting: Setting): Promise<NewStory[]> {
  let rejected: Brief['rejected'];
  for (let iteration = 1; ; iteration++) {
    const answer = await ask(agent, plannerPrompt({ ...brief, rejected }), iteration, setting);
    const proposal = readProposal(answer, brief.existing);
    if (proposal?.kind === 'stories') return proposal.stories;
    rejected = { answer, fault: proposal?.fault ?? 'It has no JSON array of stories.' };
    if (iteration < TRIES) continue;
    const message = t`${agent.name} did not write a valid plan: ${oneLine(proposal?.fault ?? answer, 600)}`;
    const remedy = t`Describe the goal in more detail, or try another model with --model.`;
    throw new RalphError('agent', message, remedy);
  }
}

async function ask(agent: Agent, prompt: string, iteration: number, setting: Setting): Promise<string> {
  const { root, config, signal, onAction } = setting;
  let isAnswering = false;
  const reply = await withScratchLog((log) =>
    runAgent(agent, {
      role: 'plan',
      prompt,
      root,
      log,
      model: config.model,
      args: config.agentArgs,
      permissions: config.permissions,
      commands: [],
      iteration,
      timeoutSeconds: config.agentTimeoutSeconds,
      idleTimeoutSeconds: config.idleTimeoutSeconds,
      signal,
      // The stories are shown once they have been read. Some agents say them line by line.
      onAction(action) {
        isAnswering = action.kind === 'say' && (isAnswering || BEGINS_ANSWER.test(action.text));
        if (!isAnswering) onAction?.(action);
      },
    }),
  );
  signal?.throwIfAborted();
  // A planner is meant to be refused when it tries to write, so a refusal explains no failure.
  if (reply.outcome.kind !== 'finished')
    throw agentFailure(agent, { ...reply, denied: [] }, config.permissions);
  return reply.message;
}
