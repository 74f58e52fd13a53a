import { type Adapter, type AgentEvent, by, type Call, option } from '../adapter';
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

  read: by('type', {
    // What a subagent says is a tool's output.
    'assistant.message': (event) =>
      !event.has('data.parentToolCallId') && { kind: 'message', text: event.text('data.content') },
    'tool.execution_start'(event) {
      const [data, id] = [event.at('data'), event.text('data.toolCallId')];
      return { kind: 'tool', id, name: data.text('toolName'), input: data.at('arguments') };
    },
    'tool.execution_complete'(event) {
      const [data, id] = [event.at('data'), event.text('data.toolCallId')];
      if (data.text('error.code') === 'denied') return { kind: 'denied', id };
      const failed = data.flag('success') === false || !!data.number('shellExecution.exitCode');
      return { kind: 'result', id, text: data.text('result.content') ?? data.text('error.message'), failed };
    },
    'model.call_failure'(event) {
      const body = event.text('data.errorMessage') ?? '';
      const text = Json.parse(body)?.text('message') ?? body;
      return { kind: 'retry', text, status: event.number('data.statusCode') };
    },
    'session.error'(event) {
      const status = STATUS_OF_ERROR[event.text('data.errorType') ?? ''] ?? event.number('data.statusCode');
      return { kind: 'failed', text: event.text('data.message'), status };
    },
    // Its result then reports success.
    abort: (event) => ({ kind: 'failed', text: event.text('data.reason') }),
    result: (event) => [
      { kind: 'session', id: event.text('sessionId') },
      event.number('exitCode') === 0 && { kind: 'answered' },
      { kind: 'end' },
    ],
  }),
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
