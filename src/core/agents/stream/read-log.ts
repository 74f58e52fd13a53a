import { toolAction } from './action';
import type { Adapter, AgentEvent } from '../adapter';
import { describeTrouble } from './conversation';
import { Json } from '../json';
import type { AgentAction } from '../reply';

/** One step of a conversation. `output` is the kind of what a CLI printed beside its events. */
export interface Step {
  kind: AgentAction['kind'] | 'output';
  text: string;
  /** What the tool gave back. */
  result?: string;
  failed?: boolean;
}

/** The conversation in an agent's log. All that a custom agent prints is what it says. */
export function readConversation(log: string, adapter: Adapter | undefined, root: string): Step[] {
  if (!adapter) return log.trim() ? [{ kind: 'say', text: log }] : [];
  const steps: Step[] = [];
  const calls = new Map<string | undefined, Step>();
  const append = (kind: Step['kind'], text: string): void => {
    const last = steps.at(-1);
    if (last?.kind !== kind) steps.push({ kind, text });
    // Some CLIs follow the fragments with the whole.
    else if (kind === 'output' || text.length <= 8 || text !== last.text) last.text += text;
  };
  const accept = (event: AgentEvent): void => {
    const call = 'id' in event ? calls.get(event.id) : undefined;
    if (event.kind === 'message' && event.text) steps.push({ kind: 'say', text: event.text });
    else if (event.kind === 'fragment') append('say', event.text ?? '');
    else if (event.kind === 'answered' && !steps.some(({ kind }) => kind === 'say'))
      append('say', event.text ?? '');
    else if (event.kind === 'result' && call)
      Object.assign(call, { result: event.text, failed: event.failed });
    else if (event.kind === 'denied' && call) call.kind = 'denied';
    else if (event.kind === 'retry') steps.push({ kind: 'retry', text: describeTrouble(event) });
    else if (event.kind === 'failed')
      steps.push({ kind: 'output', text: `${describeTrouble(event)}\n`, failed: true });
    else if (event.kind === 'tool' || event.kind === 'denied') {
      const { kind, text } = toolAction(event, root);
      const step: Step = { kind: event.kind === 'denied' ? 'denied' : kind, text };
      steps.push(step);
      if (event.id !== undefined) calls.set(event.id, step);
    }
  };
  for (const line of log.split('\n')) {
    const json = Json.parse(line);
    if (json) adapter.read(json).forEach(accept);
    else if (line.trim()) append('output', `${line}\n`);
  }
  return steps.filter(({ text }) => text.trim());
}
