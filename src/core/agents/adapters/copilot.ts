import { type Adapter, type AgentEvent, type Call, option } from '../adapter';
import { Json } from '../json';

const STATUS_OF_ERROR: Record<string, number> = { authentication: 401, rate_limit: 429, quota: 429 };

export const copilot: Adapter = {
  program: 'copilot',
  install: 'npm install -g @github/copilot',
  state: { folders: ['$COPILOT_HOME'], others: ['$XDG_CONFIG_HOME/github-copilot'] },
  login: 'copilot login',
  keyVariable: 'COPILOT_GITHUB_TOKEN',
  overridingKeys: ['COPILOT_GITHUB_TOKEN', 'GH_TOKEN', 'GITHUB_TOKEN'],
  reportsDollars: false,
  cumulative: ['inputTokens', 'outputTokens'],

  launch: (call) => ({
    args: [
      ...['--output-format=json', '--no-auto-update', '--no-ask-user'],
      ...option('--model', call.model),
      ...option('--resume', call.session),
      ...option('--usage-output-file', call.file('report/usage.json')),
      ...call.args,
      ...permissions(call),
    ],
    report: { file: call.file('report/usage.json'), read: usage },
  }),

  read(event) {
    const data = event.at('data');
    const id = data.text('toolCallId');
    switch (event.text('type')) {
      case 'assistant.message':
        // What a subagent says is a tool's output.
        return data.has('parentToolCallId') ? [] : [{ kind: 'message', text: data.text('content') }];
      case 'tool.execution_start':
        return [{ kind: 'tool', id, name: data.text('toolName'), input: data.at('arguments') }];
      case 'tool.execution_complete': {
        if (data.text('error.code') === 'denied') return [{ kind: 'denied', id }];
        const text = data.text('result.content') ?? data.text('error.message');
        const failed = data.flag('success') === false || !!data.number('shellExecution.exitCode');
        return [{ kind: 'result', id, text, failed }];
      }
      case 'model.call_failure': {
        const body = data.text('errorMessage') ?? '';
        const text = Json.parse(body)?.text('message') ?? body;
        return [{ kind: 'retry', text, status: data.number('statusCode') }];
      }
      case 'session.error': {
        const status = STATUS_OF_ERROR[data.text('errorType') ?? ''] ?? data.number('statusCode');
        return [{ kind: 'failed', text: data.text('message'), status }];
      }
      // Its result then reports success.
      case 'abort':
        return [{ kind: 'failed', text: data.text('reason') }];
      case 'result':
        return [
          { kind: 'session', id: event.text('sessionId') },
          ...(event.number('exitCode') === 0 ? [{ kind: 'answered' } as const] : []),
          { kind: 'end' },
        ];
      default:
        return [];
    }
  },
};

function permissions({ access, programs }: Call): string[] {
  if (access === 'read-only')
    return ['--available-tools=view,grep,glob', '--deny-tool=write', '--deny-tool=shell'];
  // It would still refuse any command that names an address, or a path outside the root.
  if (access === 'full')
    return ['--allow-tool=write', '--allow-tool=shell', '--allow-all-paths', '--allow-all-urls'];
  return ['--allow-tool=write', ...programs.map((program) => `--allow-tool=shell(${program}:*)`)];
}

function usage(report: Json): AgentEvent[] {
  return report.entries('modelMetrics').map(([, model]) => ({
    kind: 'usage',
    inputTokens: model.number('usage.inputTokens'),
    outputTokens: model.number('usage.outputTokens'),
  }));
}
