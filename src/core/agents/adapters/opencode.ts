import { type Adapter, type AgentEvent, type Call, option } from '../adapter';
import type { Json } from '../json';

/** The CLI's own sentences for a refusal. A tool's output is in another field. */
const REFUSAL = /^The user (has specified a rule which prevents|rejected permission)/;

export const opencode: Adapter = {
  program: 'opencode',
  install: 'npm install -g opencode-ai',
  login: 'opencode auth login',
  overridingKeys: [],
  reportsDollars: true,

  launch: (call) => ({
    args: [
      // Without --dir it works in $PWD, and without --title it asks a model for one.
      ...['run', '--format=json', `--dir=${call.root}`, '--title=ralph-loop'],
      ...option('--model', call.model),
      ...option('--session', call.session),
      ...call.args,
    ],
    env: { OPENCODE_PERMISSION: JSON.stringify(permissions(call)) },
  }),

  read(event) {
    const part = event.at('part');
    switch (event.text('type')) {
      case 'step_start':
        return [{ kind: 'session', id: event.text('sessionID') }];
      case 'text':
        return [{ kind: 'message', text: part.text('text') }];
      case 'tool_use': {
        const tool = { name: part.text('tool') ?? '', input: part.at('state.input') };
        return [{ kind: REFUSAL.test(part.text('state.error') ?? '') ? 'denied' : 'tool', tool }];
      }
      case 'step_finish':
        return step(part);
      case 'error': {
        const text = event.text('error.data.message') ?? event.text('error.name');
        const status =
          event.text('error.name') === 'ProviderAuthError' ? 401 : event.number('error.data.statusCode');
        return [{ kind: 'failed', trouble: { text, status } }];
      }
      default:
        return [];
    }
  },
};

// Never "ask": a headless run answers no, and ends there.
function permissions({ access, programs }: Call): object {
  const noQuestions = { external_directory: 'deny', doom_loop: 'deny' };
  const allowed = programs.map((program) => [`${program} *`, 'allow'] as const);
  return {
    full: { ...noQuestions, edit: 'allow', bash: 'allow' },
    restricted: {
      ...noQuestions,
      edit: 'allow',
      webfetch: 'deny',
      bash: { '*': 'deny', ...Object.fromEntries(allowed) },
    },
    'read-only': { ...noQuestions, edit: 'deny', bash: 'deny', task: 'deny' },
  }[access];
}

// There is no `end`: a step also stops after compacting the conversation, and the work goes on.
function step(part: Json): AgentEvent[] {
  const usage = {
    inputTokens: part.at('tokens').sum('input', 'cache.read', 'cache.write'),
    outputTokens: part.at('tokens').sum('output', 'reasoning'),
    dollars: part.number('cost'),
  };
  return [
    { kind: 'usage', usage },
    ...(part.text('reason') === 'stop' ? [{ kind: 'answered' } as const] : []),
  ];
}
