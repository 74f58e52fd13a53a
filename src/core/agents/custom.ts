import { type ProcessResult, runProcess } from '../process/run';
import type { AgentOutcome, AgentReply } from './reply';
import type { AgentProcess } from './task';

/** EX_TEMPFAIL */
const USAGE_LIMIT_EXIT = 75;

/** Runs any command as an agent: the end of its stdout is its last message. */
export async function runCustom(options: AgentProcess): Promise<AgentReply> {
  const result = await runProcess({
    ...options,
    onLine(line, stream) {
      if (stream === 'stdout' && line.trim()) options.onAction({ kind: 'say', text: line });
    },
  });
  return {
    outcome: outcomeOf(result),
    message: result.stdoutTail,
    detail: result.tail,
    denied: [],
    usage: {},
  };
}

function outcomeOf({ end, exitCode }: ProcessResult): AgentOutcome {
  if (end === 'timed-out') return { kind: 'timed-out' };
  if (end === 'exited' && exitCode === USAGE_LIMIT_EXIT) return { kind: 'usage-limit' };
  return { kind: end === 'exited' && exitCode === 0 ? 'finished' : 'crashed' };
}
