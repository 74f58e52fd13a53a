import type { ProcessResult } from '../process/run';
import type { Adapter, Trouble } from './adapter';
import type { Conversation } from './conversation';
import type { AgentOutcome } from './reply';
import { diagnose } from './trouble';

export interface Ending {
  end: ProcessResult['end'];
  exitCode: number | null;
  /** The last lines that were no events. */
  stray: string;
}

/** How a call ended, and in which words the CLI said so. */
export function conclude(
  adapter: Adapter,
  { standing, hasBegun }: Pick<Conversation, 'standing' | 'hasBegun'>,
  { end, exitCode, stray }: Ending,
  now: number,
): { outcome: AgentOutcome; words?: string } {
  if (end === 'cancelled' || end === 'not-found') return { outcome: { kind: 'crashed' }, words: stray };

  const ownWords = adapter.failsOnStderr || !hasBegun ? stray : '';
  const explain = ({ text = ownWords, status }: Trouble): { outcome: AgentOutcome; words: string } => ({
    outcome: diagnose({ text, status: status ?? adapter.exitStatus?.[exitCode ?? 0] }, now),
    words: text,
  });
  // Exiting in peace with nothing said and nothing tried is how some CLIs fail.
  const finished = hasBegun ? ({ outcome: { kind: 'finished' } } as const) : explain({});

  switch (standing.kind) {
    case 'answered':
      return finished;
    case 'limited':
      return { outcome: { kind: 'usage-limit', resetsAt: standing.resetsAt }, words: standing.text };
    case 'failed':
    case 'retrying':
      return explain(standing.trouble);
    case 'working':
      if (end === 'timed-out') return { outcome: { kind: 'timed-out' } };
      return exitCode === 0 ? finished : explain({});
  }
}
