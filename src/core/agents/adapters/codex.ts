import os from 'node:os';
import path from 'node:path';
import { type Adapter, type AgentEvent, by, type Call, option } from '../adapter';
import { Json } from '../json';

const REFUSED_PATCH = /^\S+ ERROR codex_core::tools::router: error=patch rejected: ([^;]+)/;

export const codex: Adapter = {
  program: 'codex',
  install: 'npm install -g @openai/codex',
  state: { folders: ['$CODEX_HOME'] },
  login: 'codex login',
  loginStatus: {
    args: ['login', 'status'],
    read: (exitCode, output) => (/not logged in/i.test(output) ? false : exitCode === 0 || undefined),
    // It speaks only of OpenAI's own login, which another provider does not need.
    overlooks:
      /^(--oss|--profile|-p)\b|^[^#]*\b(model_provider\s*=(?!\s*["']?openai(?![\w-]))|openai_base_url)/,
    settings: () =>
      [process.env.CODEX_HOME ?? path.join(os.homedir(), '.codex'), '/etc/codex'].map((folder) =>
        path.join(folder, 'config.toml'),
      ),
  },
  keyVariable: 'CODEX_API_KEY',
  overridingKeys: ['CODEX_API_KEY'],
  reportsDollars: false,
  cumulative: ['inputTokens', 'outputTokens'],

  launch: (call) => ({
    args: [
      ...['exec', '--json', '-c', 'approval_policy=never'],
      // Unlike --disable, a setting is ignored by versions that do not know it.
      ...['-c', 'features.unbounded_connection_retries=false'],
      ...option('--model', call.model),
      ...sandbox(call),
      ...call.args,
      ...(call.session ? ['resume', call.session] : []),
      '-',
    ],
  }),

  read: by('type', {
    'thread.started': (event) => ({ kind: 'session', id: event.text('thread_id') }),
    'item.started': (event) => started(event.at('item')),
    'item.completed': (event) => completed(event.at('item')),
    error(event) {
      const text = event.text('message');
      return text?.startsWith('Reconnecting') && { kind: 'retry', text };
    },
    'turn.completed'(event) {
      const inputTokens = event.number('usage.input_tokens');
      const outputTokens = event.number('usage.output_tokens');
      return [{ kind: 'usage', inputTokens, outputTokens }, { kind: 'answered' }, { kind: 'end' }];
    },
    'turn.failed': (event) => [{ kind: 'failed', text: event.text('error.message') }, { kind: 'end' }],
  }),

  readLog(line) {
    const reason = REFUSED_PATCH.exec(line)?.[1];
    return reason ? [{ kind: 'denied', name: `apply_patch (${reason})` }] : [];
  },
};

// Codex has a sandbox instead of a list of programs. For work it is a setting, which the user's --sandbox overrides.
function sandbox({ access, isConfined }: Call): string[] {
  // Sandboxes do not nest everywhere. Ours keeps a reader from writing, but only its own closes the network.
  if (isConfined && access !== 'restricted') return ['-c', 'sandbox_mode=danger-full-access'];
  // A command that one of the user's rules allows would run outside the sandbox.
  if (access === 'read-only') return ['--sandbox=read-only', '--ignore-rules'];
  const network = `sandbox_workspace_write.network_access=${String(access === 'full')}`;
  return ['-c', 'sandbox_mode=workspace-write', '-c', network];
}

const started = by('type', {
  command_execution: (item) => tool(item, 'shell', new Json({ command: unwrap(item.text('command')) })),
  mcp_tool_call: (item) => tool(item, item.text('tool') ?? 'mcp', item.at('arguments')),
});

const completed = by('type', {
  agent_message: (item) => ({ kind: 'message', text: item.text('text') }),
  command_execution: (item) => result(item, item.text('aggregated_output')),
  mcp_tool_call: (item) => result(item, item.text('result.content.0.text') ?? item.text('error.message')),
  file_change(item) {
    const kind = item.text('status') === 'failed' ? 'denied' : 'tool';
    return item.list('changes').map((input) => ({ kind, name: 'edit', input }));
  },
});

function tool(item: Json, name: string, input: Json): AgentEvent {
  return { kind: 'tool', id: item.text('id'), name, input };
}

function result(item: Json, text?: string): AgentEvent {
  const [id, status] = [item.text('id'), item.text('status')];
  return status === 'declined'
    ? { kind: 'denied', id }
    : { kind: 'result', id, text, failed: status === 'failed' };
}

/** `/bin/bash -lc 'npm test'` is shown as `npm test`. */
function unwrap(command: string | undefined): string | undefined {
  return command?.replace(/^\S+ -l?c (['"]?)([^]*)\1$/, '$2');
}
