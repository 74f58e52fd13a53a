import { type Adapter, type AgentEvent, by, option } from '../adapter';
import type { Json } from '../json';

// Its list of allowed programs lives only in files that are the user's, so `restricted` just leaves out --force.
const PERMISSIONS = { full: ['--force'], restricted: [], 'read-only': ['--mode', 'ask'] };
const REFUSALS = ['rejected', 'permissionDenied', 'writePermissionDenied'];
const OUTPUTS = ['stdout', 'stderr', 'content', 'message', 'errorMessage'];

/** Written from Cursor's documentation and public captures: it has never been run against the real CLI. */
export const cursor: Adapter = {
  // Its other name, `agent`, is also taken by another maker's CLI.
  program: 'cursor-agent',
  install: 'https://cursor.com/cli',
  installedIn: [
    ['HOME', '.local/bin'],
    ['LOCALAPPDATA', 'cursor-agent'],
  ],
  state: {
    folders: ['~/.cursor', '$XDG_CONFIG_HOME/cursor'],
    others: ['$CURSOR_CONFIG_DIR'],
    kept: ['~/.cursor/extensions', '~/.cursor/worktrees'],
  },
  login: 'cursor-agent login',
  loginStatus: {
    args: ['status'],
    read: (_, output) =>
      /not (logged in|authenticated)/i.test(output)
        ? false
        : /logged in|login successful/i.test(output) || undefined,
    overlooks: /^--(api-key|auth-token)/,
  },
  keyVariable: 'CURSOR_API_KEY',
  overridingKeys: ['CURSOR_API_KEY'],
  reportsDollars: false,
  failsOnStderr: true,
  // Each start rewrites its settings through a temporary file that has only one name.
  collision: /\brename\b.*cli-config\.json/,
  checksBeforePrompt: true,

  // No positional argument, not even `-`: it would be taken for the prompt.
  launch: (call) => ({
    args: [
      ...['-p', '--output-format', 'stream-json', '--trust', '--workspace', call.root],
      ...option('--model', call.model),
      ...option('--resume', call.session),
      ...call.args,
      ...PERMISSIONS[call.access],
      ...(call.isConfined ? ['--sandbox', 'disabled'] : []),
    ],
  }),

  read: by('type', {
    system: (event) => ({ kind: 'session', id: event.text('session_id') }),
    // Early versions send a message in pieces, later ones whole.
    assistant: (event) =>
      event.list('message.content').map((part) => ({ kind: 'fragment', text: part.text('text') })),
    tool_call: toolCall,
    error: failure,
    result,
  }),
};

function toolCall(event: Json): AgentEvent[] {
  const id = event.text('call_id');
  const [key, call] = event.entries('tool_call').find(([name]) => /ToolCall$|^function$/.test(name)) ?? [];
  if (!key || !call) return [];
  const name = call.text('name') ?? key.replace(/ToolCall$/, '');
  if (event.text('subtype') === 'started') return [{ kind: 'tool', id, name, input: call.at('args') }];
  if (call.flag('result.isBackground')) return [{ kind: 'background', id }];
  // A refused call may come without its arguments.
  const refusal = REFUSALS.find((each) => call.has(`result.${each}`));
  if (refusal) return [{ kind: 'denied', id, name, input: call.at(`result.${refusal}`) }];
  const ending = ['success', 'failure', 'error'].find((each) => call.has(`result.${each}`));
  const text = ending && OUTPUTS.flatMap((each) => call.text(`result.${ending}.${each}`) ?? []).join('\n');
  return ending ? [{ kind: 'result', id, text, failed: ending !== 'success' }] : [];
}

function result(event: Json): AgentEvent[] {
  const counts = event.has('usage') ? event.at('usage') : event;
  const inputTokens = counts.sum('inputTokens', 'cacheReadTokens', 'cacheWriteTokens');
  // `result` joins all that the agent said, so it only stands in where no message was seen.
  return [
    { kind: 'usage', inputTokens, outputTokens: counts.number('outputTokens') },
    event.flag('is_error') ? failure(event) : { kind: 'answered', text: event.text('result') },
    { kind: 'end' },
  ];
}

function failure(event: Json): AgentEvent {
  const text = ['error', 'error.message', 'message', 'result'].map((key) => event.text(key)).find(Boolean);
  return { kind: 'failed', text };
}
