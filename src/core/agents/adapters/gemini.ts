import os from 'node:os';
import path from 'node:path';
import { type Adapter, type AgentEvent, by, type Call, option } from '../adapter';
import type { Json } from '../json';

export const gemini: Adapter = {
  program: 'gemini',
  install: 'npm install -g @google/gemini-cli',
  state: { folders: ['$GEMINI_CLI_HOME/.gemini'] },
  login: 'gemini',
  keyVariable: 'GEMINI_API_KEY',
  overridingKeys: [],
  reportsDollars: false,
  // It exits with the HTTP status modulo 256, and with 41 when it has no login.
  exitStatus: { 41: 401, 145: 401, 148: 404, 173: 429, 244: 500, 246: 502, 247: 503, 248: 504, 17: 529 },

  launch: (call) => ({
    args: [
      ...['--output-format=stream-json', '--skip-trust'],
      ...option('--model', call.model),
      ...option('--resume', call.session),
      ...policies(call).map((file) => `--policy=${file}`),
      ...call.args,
    ],
    files: { [call.file('policy.toml')]: policy(call) },
  }),

  read: by('type', {
    init: (event) => ({ kind: 'session', id: event.text('session_id') }),
    message: (event) =>
      event.text('role') === 'assistant' && { kind: 'fragment', text: event.text('content') },
    tool_use(event) {
      const [id, name] = [event.text('tool_id'), event.text('tool_name')];
      return { kind: 'tool', id, name, input: event.at('parameters') };
    },
    tool_result(event) {
      const id = event.text('tool_id');
      if (event.text('error.type') === 'policy_violation') return { kind: 'denied', id };
      const text = event.text('output') ?? event.text('error.message');
      return { kind: 'result', id, text, failed: event.text('status') === 'error' };
    },
    result,
  }),
};

// --policy takes the place of the user's own policies, and splits a path at commas.
function policies({ root, file }: Call): string[] {
  const own = path.join(process.env.GEMINI_CLI_HOME ?? os.homedir(), '.gemini', 'policies');
  return [own, file('policy.toml')].map((each) => (each.includes(',') ? path.relative(root, each) : each));
}

const READS = ['read_file', 'read_many_files', 'list_directory', 'grep_search', 'glob'];
const EDITS = ['write_file', 'replace'];
const SHELL = 'run_shell_command';

function policy({ access, programs }: Call): string {
  // A headless run approves leaving plan mode, and may do anything from then on.
  const noPlanMode = { toolName: ['enter_plan_mode', 'exit_plan_mode'], decision: 'deny', priority: 999 };
  // The lowest priority, so that what the user has denied stays denied.
  const allow = { decision: 'allow', priority: 0 };
  const rules = {
    full: [noPlanMode, { toolName: [...EDITS, SHELL], allowRedirection: true, ...allow }],
    restricted: [
      noPlanMode,
      { toolName: EDITS, ...allow },
      ...programs.map((commandPrefix) => ({ toolName: SHELL, commandPrefix, ...allow })),
    ],
    'read-only': [
      { toolName: '*', decision: 'deny', priority: 998 },
      { toolName: READS, decision: 'allow', priority: 999 },
    ],
  }[access];
  // These values are spelled alike in JSON and TOML.
  const lines = (rule: object): string[] =>
    Object.entries(rule).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
  return rules.map((rule) => `[[rule]]\n${lines(rule).join('')}`).join('\n');
}

function result(event: Json): AgentEvent[] {
  const stats = event.at('stats');
  const failed = event.text('status') === 'error';
  return [
    { kind: 'usage', inputTokens: stats.number('input_tokens'), outputTokens: stats.number('output_tokens') },
    failed ? { kind: 'failed', text: event.text('error.message') } : { kind: 'answered' },
    { kind: 'end' },
  ];
}
