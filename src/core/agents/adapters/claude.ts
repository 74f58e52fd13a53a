import path from 'node:path';
import { type Adapter, type AgentEvent, by, type Call, option } from '../adapter';
import type { Json } from '../json';

const SHELLS = ['Bash', 'PowerShell'];

const STATUS_OF_ERROR: Record<string, number> = {
  no_credential: 401,
  usage_limit_reached: 429,
  connection_failed: 503,
};

export const claude: Adapter = {
  program: 'claude',
  install: 'npm install -g @anthropic-ai/claude-code',
  installedIn: [
    ['HOME', '.local/bin'],
    ['USERPROFILE', '.local/bin'],
  ],
  state: { folders: ['$CLAUDE_CONFIG_DIR'], others: ['~/.claude.json', '$CLAUDE_CODE_TMPDIR'] },
  login: 'claude auth login',
  loginStatus: {
    args: ['auth', 'status'],
    read: (_, output) => /"loggedIn":\s*(true|false)/.exec(output)?.[1]?.startsWith('t'),
    overlooks:
      /^--settings|"(apiKeyHelper|ANTHROPIC_(API_KEY|AUTH_TOKEN)|CLAUDE_CODE_(USE_\w+|OAUTH_TOKEN))"/,
    settings: (root) =>
      ['settings.json', 'settings.local.json'].map((name) => path.join(root, '.claude', name)),
  },
  keyVariable: 'ANTHROPIC_API_KEY',
  overridingKeys: ['ANTHROPIC_API_KEY'],
  reportsDollars: true,
  cumulative: ['dollars'],

  launch: (call) => ({
    args: [
      ...['-p', '--output-format', 'stream-json', '--verbose'],
      ...option('--model', call.model),
      ...option('--resume', call.session),
      ...call.args,
      ...permissions(call),
    ],
    // Half a minute of retries instead of three: the loop does the long waits, where they can be seen.
    env: { CLAUDE_CODE_MAX_RETRIES: process.env.CLAUDE_CODE_MAX_RETRIES ?? '6' },
  }),

  read: by('type', {
    system: by('subtype', {
      init: (event) => ({ kind: 'session', id: event.text('session_id') }),
      api_retry: (event) => ({
        kind: 'retry',
        text: event.text('error'),
        status: event.number('error_status'),
      }),
      permission_denied: (event) => ({ kind: 'denied', id: event.text('tool_use_id') }),
    }),
    assistant: (event) =>
      !event.flag('is_api_error_message') &&
      event.list('message.content').flatMap((part) => block(part, event)),
    user: (event) => event.list('message.content').flatMap(toolResult),
    rate_limit_event(event) {
      const seconds = event.number('rate_limit_info.resetsAt');
      const rejected = event.text('rate_limit_info.status') === 'rejected';
      return rejected && { kind: 'limit', resetsAt: seconds && seconds * 1000 };
    },
    result,
  }),
};

// Not bypassPermissions, which is refused for root, nor plan mode, which lets some commands through.
function permissions({ access, programs }: Call): string[] {
  if (access === 'read-only')
    return ['--permission-mode=dontAsk', '--tools=Read,Grep,Glob', '--strict-mcp-config'];
  const rules =
    access === 'full'
      ? SHELLS
      : programs.flatMap((program) => SHELLS.map((shell) => `${shell}(${program}:*)`));
  // The prompt points to logs that may lie outside the root.
  return ['--permission-mode=acceptEdits', `--allowedTools=${['Read', ...rules].join(',')}`];
}

function block(part: Json, event: Json): AgentEvent[] {
  if (part.text('type') === 'tool_use')
    return [{ kind: 'tool', id: part.text('id'), name: part.text('name'), input: part.at('input') }];
  // What a subagent says is a tool's output.
  const isOwnText = part.text('type') === 'text' && !event.has('parent_tool_use_id');
  return isOwnText ? [{ kind: 'message', text: part.text('text') }] : [];
}

function toolResult(part: Json): AgentEvent[] {
  if (part.text('type') !== 'tool_result') return [];
  const pieces = part.list('content').map((each) => each.text('text'));
  const text = part.text('content') ?? pieces.join('\n');
  return [{ kind: 'result', id: part.text('tool_use_id'), text, failed: part.flag('is_error') }];
}

function result(event: Json): AgentEvent[] {
  const text = event.text('result') ?? event.text('errors.0') ?? event.text('subtype');
  const status = event.number('api_error_status') ?? STATUS_OF_ERROR[event.text('api_error') ?? ''];
  const tokens = event.at('usage');
  return [
    ...event.list('permission_denials').map((denial): AgentEvent => ({
      kind: 'denied',
      id: denial.text('tool_use_id'),
      name: denial.text('tool_name'),
      input: denial.at('tool_input'),
    })),
    {
      kind: 'usage',
      inputTokens: tokens.sum('input_tokens', 'cache_read_input_tokens', 'cache_creation_input_tokens'),
      outputTokens: tokens.number('output_tokens'),
      dollars: event.number('total_cost_usd'),
    },
    // A failed request still has the subtype "success".
    event.flag('is_error')
      ? { kind: 'failed', text, status }
      : { kind: 'answered', text: event.text('result') },
    { kind: 'end' },
  ];
}
