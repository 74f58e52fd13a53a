import { parse } from 'jsonc-parser';
import { type Adapter, type AgentEvent, by, type Call, option } from '../adapter';
import type { Json } from '../json';

/** The CLI's own sentences for a refusal. A tool's output is in another field. */
const REFUSAL = /^The user (has specified a rule which prevents|rejected permission)/;
const FAILED_REQUEST = /^timestamp=.* message="stream error" .* error\.error="(.*)"/;

const READER = 'ralph-reader';

export const opencode: Adapter = {
  program: 'opencode',
  install: 'npm install -g opencode-ai',
  installedIn: [['HOME', '.opencode/bin']],
  state: { folders: ['DATA', 'STATE', 'CONFIG'].map((kind) => `$XDG_${kind}_HOME/opencode`) },
  login: 'opencode auth login',
  keyVariable: 'OPENCODE_API_KEY',
  overridingKeys: [],
  reportsDollars: true,

  launch: (call) => ({
    args: [
      // Without --dir it works in $PWD, and without --title it asks a model for one.
      ...['run', '--format=json', `--dir=${call.root}`, '--title=ralph-loop'],
      // Its events say nothing of retries, and it may wait for hours between them.
      ...['--print-logs', '--log-level=ERROR'],
      ...option('--model', call.model),
      ...option('--session', call.session),
      ...call.args,
      ...{ full: ['--auto'], restricted: [], 'read-only': [`--agent=${READER}`] }[call.access],
    ],
    env: permissions(call),
  }),

  read: by('type', {
    step_start: (event) => ({ kind: 'session', id: event.text('sessionID') }),
    text: (event) => ({ kind: 'message', text: event.text('part.text') }),
    tool_use: (event) => toolUse(event.at('part')),
    // There is no `end`: a step also stops after compacting the conversation, and the work goes on.
    step_finish: (event) => [
      usage(event.at('part')),
      event.text('part.reason') === 'stop' && { kind: 'answered' },
    ],
    error(event) {
      const name = event.text('error.name');
      const status = name === 'ProviderAuthError' ? 401 : event.number('error.data.statusCode');
      return { kind: 'failed', text: event.text('error.data.message') ?? name, status };
    },
  }),

  readLog(line) {
    const text = FAILED_REQUEST.exec(line.slice(0, 2000))?.[1];
    return text ? [{ kind: 'retry', text }] : [];
  },
};

// Never "ask": a headless run answers no, and ends there. With --auto it answers yes, and denials still hold.
function permissions({ access, programs }: Call): Record<string, string> {
  if (access === 'full') return {};
  if (access === 'restricted') {
    const allowed = programs.map((program) => [`${program} *`, 'allow'] as const);
    const bash = { '*': 'deny', ...Object.fromEntries(allowed) };
    const rules = { edit: 'allow', bash, webfetch: 'deny', external_directory: 'deny', doom_loop: 'deny' };
    return { OPENCODE_PERMISSION: JSON.stringify(rules) };
  }
  // An agent's own rules win over OPENCODE_PERMISSION, so reading takes an agent that nobody else configures.
  const permission = { '*': 'deny', read: 'allow', grep: 'allow', glob: 'allow', list: 'allow' };
  const config = parse(process.env.OPENCODE_CONFIG_CONTENT ?? '') as object | undefined;
  const agent = { [READER]: { mode: 'primary', permission } };
  return { OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...config, agent }) };
}

function toolUse(part: Json): AgentEvent[] {
  const tool = { name: part.text('tool'), input: part.at('state.input') };
  const [id, error] = [part.text('callID'), part.text('state.error')];
  if (REFUSAL.test(error ?? '')) return [{ kind: 'denied', ...tool }];
  const failed = error !== undefined || !!part.number('state.metadata.exit');
  return [
    { kind: 'tool', id, ...tool },
    { kind: 'result', id, text: error ?? part.text('state.output'), failed },
  ];
}

const usage = (part: Json): AgentEvent => ({
  kind: 'usage',
  inputTokens: part.at('tokens').sum('input', 'cache.read', 'cache.write'),
  outputTokens: part.at('tokens').sum('output', 'reasoning'),
  dollars: part.number('cost'),
});
