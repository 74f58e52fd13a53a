import type { Adapter, AgentEvent } from '../adapter';
import { Conversation, describeTrouble } from './conversation';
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
  const calls = new Map<string | undefined, Step | undefined>();
  const conversation = new Conversation(root, (action) => steps.push(action));
  const accept = (event: AgentEvent): void => {
    const call = 'id' in event ? calls.get(event.id) : undefined;
    if (call && event.kind === 'result') Object.assign(call, { result: event.text, failed: event.failed });
    else if (call && event.kind === 'denied') call.kind = 'denied';
    else conversation.accept(event);
    if (event.kind === 'tool' && event.id) calls.set(event.id, steps.at(-1));
    if (event.kind === 'failed') print(describeTrouble(event), true);
  };
  const print = (line: string, failed?: boolean): void => {
    conversation.flush();
    const last = steps.at(-1);
    if (last?.kind === 'output' && !failed) last.text += `${line}\n`;
    else steps.push({ kind: 'output', text: `${line}\n`, failed });
  };
  for (const line of log.split('\n')) {
    const json = Json.parse(line);
    if (json) adapter.read(json).forEach(accept);
    else if (line.trim()) print(line);
  }
  conversation.flush();
  return steps.filter(({ text }) => text.trim());
}
