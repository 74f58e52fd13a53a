import { fieldOf, readPayload } from './payload';

/** What a host tells a hook, in the same words for every host. */
export type HookEvent = {
  conversation: string;
  /** Where the host's open folder may be. */
  folders: string[];
  transcript?: string;
  /** Cursor calls Claude Code's hooks too. */
  fromCursor: boolean;
  /** All but the ASCII of its texts is damaged, and some of that is lost. */
  isGarbled: boolean;
} & (
  | { kind: 'prompt'; text: string }
  | { kind: 'response'; text: string }
  /** `id` is the same when one stop arrives twice. */
  | { kind: 'stop'; status: string; message?: string; id?: string }
  | { kind: 'other' }
);

type Payload = Record<string, unknown>;

const KINDS: Record<string, HookEvent['kind']> = {
  beforesubmitprompt: 'prompt',
  userpromptsubmit: 'prompt',
  afteragentresponse: 'response',
  stop: 'stop',
};

const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** Undefined unless the input is a JSON object. */
export function readEvent(input: Buffer): HookEvent | undefined {
  const { source, isGarbled } = readPayload(input);
  const payload = parse(source) ?? (isGarbled ? salvage(source) : undefined);
  if (!payload) return undefined;
  const roots = Array.isArray(payload.workspace_roots) ? (payload.workspace_roots as unknown[]) : [];
  const common = {
    conversation: text(payload.conversation_id) ?? text(payload.session_id) ?? '',
    // Cursor writes a Windows folder as the path of a URL: /c:/work.
    folders: [...roots, payload.cwd].flatMap((each) => text(each)?.replace(/^\/(?=[a-z]:\/)/i, '') ?? []),
    transcript: text(payload.transcript_path),
    fromCursor: 'cursor_version' in payload || 'conversation_id' in payload,
    isGarbled,
  };
  const generation = text(payload.generation_id);
  switch (kindOf(payload)) {
    case 'prompt':
      return { ...common, kind: 'prompt', text: text(payload.prompt) ?? '' };
    case 'response':
      return { ...common, kind: 'response', text: text(payload.text) ?? '' };
    case 'stop':
      return {
        ...common,
        kind: 'stop',
        status: text(payload.status) ?? 'completed',
        message: text(payload.last_assistant_message),
        id: generation ? JSON.stringify([generation, payload.loop_count]) : undefined,
      };
    case 'other':
      return { ...common, kind: 'other' };
  }
}

function kindOf(payload: Payload): HookEvent['kind'] {
  const name = text(payload.hook_event_name);
  if (name !== undefined) return KINDS[name.toLowerCase()] ?? 'other';
  if ('text' in payload) return 'response';
  return ['status', 'stop_hook_active', 'last_assistant_message'].some((key) => key in payload)
    ? 'stop'
    : 'other';
}

function parse(source: string): Payload | undefined {
  try {
    return source.startsWith('{') ? (JSON.parse(source) as Payload) : undefined;
  } catch {
    return undefined;
  }
}

/** What can still be told of a payload that is no longer JSON. Of the prompt that is only the start. */
function salvage(source: string): Payload {
  const names = ['hook_event_name', 'conversation_id', 'generation_id', 'status'];
  const fields = Object.fromEntries(names.map((name) => [name, fieldOf(source, name)]));
  const prompt = `${fieldOf(source, 'prompt') ?? ''}\ufffd`;
  return { ...fields, prompt, loop_count: Number(/"loop_count"\s*:\s*(\d+)/.exec(source)?.[1]) };
}
