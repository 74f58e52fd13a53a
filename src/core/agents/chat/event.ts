import { Json } from '../json';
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

const KINDS: Record<string, HookEvent['kind']> = {
  beforesubmitprompt: 'prompt',
  userpromptsubmit: 'prompt',
  afteragentresponse: 'response',
  stop: 'stop',
};

/** Undefined unless the input is a JSON object. */
export function readEvent(input: Buffer): HookEvent | undefined {
  const { source, isGarbled } = readPayload(input);
  const payload = Json.parse(source) ?? (isGarbled ? salvage(source) : undefined);
  if (!payload) return undefined;
  const folders = [...payload.list('workspace_roots'), payload.at('cwd')].flatMap(
    (each) => each.text() ?? [],
  );
  const [kind, generation] = [kindOf(payload), payload.text('generation_id')];
  return {
    kind,
    conversation: payload.text('conversation_id') ?? payload.text('session_id') ?? '',
    // Cursor writes a Windows folder as the path of a URL: /c:/work.
    folders: folders.map((each) => each.replace(/^\/(?=[a-z]:\/)/i, '')),
    transcript: payload.text('transcript_path'),
    fromCursor: payload.has('cursor_version') || payload.has('conversation_id'),
    isGarbled,
    text: payload.text(kind === 'prompt' ? 'prompt' : 'text') ?? '',
    status: payload.text('status') ?? 'completed',
    message: payload.text('last_assistant_message'),
    id: generation ? JSON.stringify([generation, payload.number('loop_count')]) : undefined,
  };
}

function kindOf(payload: Json): HookEvent['kind'] {
  const name = payload.text('hook_event_name');
  if (name !== undefined) return KINDS[name.toLowerCase()] ?? 'other';
  if (payload.has('text')) return 'response';
  return ['status', 'stop_hook_active', 'last_assistant_message'].some((key) => payload.has(key))
    ? 'stop'
    : 'other';
}

/** What can still be told of a payload that is no longer JSON. Of the prompt that is only the start. */
function salvage(source: string): Json {
  const names = ['hook_event_name', 'conversation_id', 'generation_id', 'status'];
  const fields = Object.fromEntries(names.map((name) => [name, fieldOf(source, name)]));
  const prompt = `${fieldOf(source, 'prompt') ?? ''}\ufffd`;
  return new Json({ ...fields, prompt, loop_count: Number(/"loop_count"\s*:\s*(\d+)/.exec(source)?.[1]) });
}
