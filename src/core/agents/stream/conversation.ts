import { t } from '@vscode/l10n';
import { maskSecrets } from '../../process/secrets';
import { oneLine, tailBytes } from '../../text/plain';
import { toolAction } from './action';
import type { AgentEvent, Tool, Trouble } from '../adapter';
import type { AgentAction, Usage } from '../reply';
import { addUsage } from '../usage';

const MESSAGE_BYTES = 256 << 10;
const MAX_DENIED = 20;
const MAX_OPEN_CALLS = 200;
/** An id goes back to the CLI as an argument. */
const SESSION_ID = /^\w[\w.:-]{0,199}$/;

/** Where the CLI stands after its latest event. */
export type Standing =
  | { kind: 'working' }
  | { kind: 'retrying'; trouble: Trouble; count: number }
  | { kind: 'limited'; resetsAt?: number; text?: string }
  | { kind: 'failed'; trouble: Trouble; retried?: Trouble }
  | { kind: 'answered' };

/** Folds an agent's events into what the loop needs, in bounded memory however many there are. */
export class Conversation {
  standing: Standing = { kind: 'working' };
  /** Whether the agent has said or tried anything. */
  hasBegun = false;
  session?: string;
  usage: Usage = {};
  readonly denied = new Set<string>();
  private said = '';
  private isSaying = false;
  private readonly calls = new Map<string, string>();

  constructor(
    private readonly root: string,
    private readonly onAction: (action: AgentAction) => void,
  ) {}

  /** Masked again, since a secret can be split between fragments. */
  get message(): string {
    return maskSecrets(this.said);
  }

  accept(event: AgentEvent): void {
    switch (event.kind) {
      case 'session':
        if (event.id && SESSION_ID.test(event.id)) this.session = event.id;
        return;
      case 'message':
        if (!event.text?.trim()) return;
        this.flush();
        this.hear(event.text);
        return this.flush();
      case 'fragment':
        return this.hear(event.text);
      case 'tool':
        return this.use(event);
      case 'result':
        return;
      case 'denied':
        return this.deny(this.labelOf(event.id) ?? toolAction(event, this.root).label);
      case 'background': {
        const command = this.labelOf(event.id) ?? t`a command`;
        return this.act('wait', t`The turn cannot end while this runs in the background: ${command}`);
      }
      case 'usage':
        this.usage = addUsage(this.usage, event);
        return;
      case 'retry':
        return this.retry(event);
      case 'limit':
        this.standing = { kind: 'limited', resetsAt: event.resetsAt };
        return;
      case 'failed':
        return this.fail(event);
      case 'answered':
        if (!this.said) this.hear(event.text);
        if (this.standing.kind !== 'failed') this.standing = { kind: 'answered' };
        return;
      case 'end':
        return this.flush();
    }
  }

  /** Ends the message that is arriving in fragments. */
  flush(): void {
    if (!this.isSaying) return;
    this.isSaying = false;
    this.onAction({ kind: 'say', text: this.message });
  }

  private hear(text = ''): void {
    // Some CLIs follow the fragments with the whole.
    const isRepeat = this.isSaying && text.length > 8 && text === this.said;
    if (isRepeat || (!this.isSaying && !text.trim())) return;
    this.said = this.isSaying ? this.said + text : text;
    if (this.said.length > 2 * MESSAGE_BYTES) this.said = tailBytes(this.said, MESSAGE_BYTES);
    this.isSaying = true;
    this.advance();
  }

  /** Whatever went wrong before has been overcome. */
  private advance(): void {
    this.hasBegun = true;
    this.standing = { kind: 'working' };
  }

  private use(tool: Tool): void {
    const { kind, text, label } = toolAction(tool, this.root);
    this.advance();
    if (tool.id) this.calls.set(oneLine(tool.id), label);
    const [oldest = ''] = this.calls.keys();
    if (this.calls.size > MAX_OPEN_CALLS) this.calls.delete(oldest);
    this.act(kind, text);
  }

  private labelOf(id = ''): string | undefined {
    return this.calls.get(oneLine(id));
  }

  private deny(label: string): void {
    if (!label || this.denied.has(label) || this.denied.size === MAX_DENIED) return;
    this.hasBegun = true;
    this.denied.add(label);
    this.act('denied', label);
  }

  private retry(trouble: Trouble): void {
    const count = this.standing.kind === 'retrying' ? this.standing.count + 1 : 1;
    this.standing = { kind: 'retrying', trouble, count };
    this.act('retry', describeTrouble(trouble));
  }

  private fail(trouble: Trouble): void {
    const before = this.standing;
    const retried = before.kind === 'retrying' ? before.trouble : undefined;
    this.standing =
      before.kind === 'limited' ? { ...before, text: trouble.text } : { kind: 'failed', trouble, retried };
  }

  private act(kind: AgentAction['kind'], text: string): void {
    this.flush();
    this.onAction({ kind, text });
  }
}

export function describeTrouble({ text = '', status }: Trouble): string {
  return status === undefined || text.includes(String(status)) ? text : `${text} (${status})`.trim();
}
