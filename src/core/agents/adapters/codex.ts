import os from 'node:os';
import path from 'node:path';
import { type Adapter, type AgentEvent, type Call, option } from '../adapter';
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

  read(event) {
    switch (event.text('type')) {
      case 'thread.started':
        return [{ kind: 'session', id: event.text('thread_id') }];
      case 'item.started':
        return started(event.at('item'));
      case 'item.completed':
        return completed(event.at('item'));
      case 'error': {
        const text = event.text('message');
        return text?.startsWith('Reconnecting') ? [{ kind: 'retry', text }] : [];
      }
      case 'turn.completed': {
        const [inputTokens, outputTokens] = ['input', 'output'].map((key) =>
          event.number(`usage.${key}_tokens`),
        );
        return [{ kind: 'usage', inputTokens, outputTokens }, { kind: 'answered' }, { kind: 'end' }];
      }
      case 'turn.failed':
        return [{ kind: 'failed', text: event.text('error.message') }, { kind: 'end' }];
      default:
        return [];
    }
  },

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

function started(item: Json): AgentEvent[] {
  const id = item.text('id');
  switch (item.text('type')) {
    case 'command_execution':
      return [
        { kind: 'tool', id, name: 'shell', input: new Json({ command: unwrap(item.text('command')) }) },
      ];
    case 'mcp_tool_call':
      return [{ kind: 'tool', id, name: item.text('tool') ?? 'mcp', input: item.at('arguments') }];
    default:
      return [];
  }
}

function completed(item: Json): AgentEvent[] {
  const [id, status] = [item.text('id'), item.text('status')];
  const result = (text?: string): AgentEvent => ({ kind: 'result', id, text, failed: status === 'failed' });
  switch (item.text('type')) {
    case 'agent_message':
      return [{ kind: 'message', text: item.text('text') }];
    case 'command_execution':
      return [status === 'declined' ? { kind: 'denied', id } : result(item.text('aggregated_output'))];
    case 'mcp_tool_call':
      return [result(item.text('result.content.0.text') ?? item.text('error.message'))];
    case 'file_change': {
      const kind = status === 'failed' ? 'denied' : 'tool';
      return item.list('changes').map((input) => ({ kind, name: 'edit', input }));
    }
    default:
      return [];
  }
}

/** `/bin/bash -lc 'npm test'` is shown as `npm test`. */
function unwrap(command: string | undefined): string | undefined {
  return command?.replace(/^\S+ -l?c (['"]?)([^]*)\1$/, '$2');
}
