import type { ProcessResult } from '../../process/run';
import type { Adapter, Trouble } from '../adapter';
import { type Conversation, describeTrouble } from './conversation';
import type { AgentOutcome } from '../reply';
import { diagnose } from './trouble';

interface Ending extends Pick<ProcessResult, 'end' | 'exitCode'> {
  /** The last lines that were no events. */
  stray: string;
}

interface Conclusion {
  outcome: AgentOutcome;
  /** What the CLI said of its failure. */
  words?: string;
}

/** How a call ended. */
export function conclude(
  adapter: Adapter,
  { standing, hasBegun }: Pick<Conversation, 'standing' | 'hasBegun'>,
  { end, exitCode, stray }: Ending,
  now: number,
): Conclusion {
  if (end === 'cancelled' || end === 'not-found') return { outcome: { kind: 'crashed' } };

  /** Goes by the first clue that means something. Stderr is the last, while it cannot be quoting a tool. */
  const explain = (trouble: Trouble = {}, retried?: Trouble): Conclusion => {
    const status = trouble.status ?? adapter.exitStatus?.[exitCode ?? 0];
    const printed = adapter.failsOnStderr || !hasBegun ? stray : '';
    const outcome = [{ ...trouble, status }, retried ?? {}, { text: printed }]
      .map((clue) => diagnose(clue, now))
      .find(Boolean);
    const otherwise = standing.kind === 'retrying' ? 'unavailable' : 'crashed';
    return { outcome: outcome ?? { kind: otherwise }, words: describeTrouble(trouble) };
  };
  // Exiting in peace with nothing said and nothing tried is how some CLIs fail.
  const finished = (): Conclusion => (hasBegun ? { outcome: { kind: 'finished' } } : explain());

  switch (standing.kind) {
    case 'answered':
      return finished();
    case 'limited':
      return { outcome: { kind: 'usage-limit', resetsAt: standing.resetsAt }, words: standing.text };
    case 'failed':
      return explain(standing.trouble, standing.retried);
    case 'retrying':
      return explain(standing.trouble);
    case 'working':
      if (end === 'timed-out') return { outcome: { kind: 'timed-out' } };
      return exitCode === 0 ? finished() : explain();
  }
}
