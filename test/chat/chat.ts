import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { nodeTest, quickProject, ralph, status } from '../support/cli';

export const STATE_FILES = { cursor: '.cursor/ralph/scratchpad.md', claude: '.claude/ralph-loop.local.md' };
export const PROMISE = '<promise>DONE</promise>';

const DOUBLE_TEST = nodeTest('doubles', "assert.equal(require('../double').double(2), 4)");
export const doubling = (factor) => ({ 'double.js': `exports.double = (n) => n * ${factor};\n` });

/** A project with no agent CLI, whose test of `double.js` fails. */
export const redProject = ({ config, files, ...rest } = {}) =>
  quickProject({
    config: { agent: undefined, ...config },
    files: { ...doubling(0), 'test/double.test.js': DOUBLE_TEST, ...files },
    ...rest,
  });

/** A project with no agent CLI and a check that costs nothing, for where the verdict is not the subject. */
export const plainProject = ({ config, ...rest } = {}) =>
  quickProject({ config: { agent: undefined, verifiers: ['true'], ...config }, ...rest });

/** Calls a hook as its host does. Gives `{ reply, log }`; the exit code must be 0. */
export async function callHook(sandbox, host, payload) {
  const input = typeof payload === 'string' || Buffer.isBuffer(payload) ? payload : JSON.stringify(payload);
  const env = { CURSOR_PROJECT_DIR: sandbox.root, CLAUDE_PROJECT_DIR: sandbox.root };
  const { code, stdout, stderr } = await ralph(sandbox, ['hook', host], { input, env });
  assert.equal(code, 0, stderr);
  return { reply: stdout ? JSON.parse(stdout) : undefined, log: stderr };
}

/** One conversation in Cursor, with the payloads of its documentation. */
export class CursorChat {
  loops = 0;

  constructor(sandbox, id = 'conversation-1') {
    Object.assign(this, { sandbox, id });
  }

  payload(event, fields) {
    return {
      conversation_id: this.id,
      generation_id: `generation-${this.loops}`,
      model: 'default',
      hook_event_name: event,
      cursor_version: '2.4.0',
      workspace_roots: [this.sandbox.root],
      user_email: null,
      transcript_path: null,
      ...fields,
    };
  }

  send(prompt, hook = 'cursor') {
    return callHook(this.sandbox, hook, this.payload('beforeSubmitPrompt', { prompt, attachments: [] }));
  }

  say(text) {
    return callHook(this.sandbox, 'cursor', this.payload('afterAgentResponse', { text }));
  }

  stopEvent(status = 'completed') {
    const payload = this.payload('stop', { status, loop_count: this.loops });
    this.loops++;
    return payload;
  }

  async stop(text = 'More to do.', status = 'completed') {
    await this.say(text);
    const { reply, log } = await callHook(this.sandbox, 'cursor', this.stopEvent(status));
    return { reply, log, followUp: reply?.followup_message };
  }
}

/** One session of Claude Code. */
export class ClaudeChat {
  constructor(sandbox, id = 'session-1') {
    Object.assign(this, { sandbox, id, transcript: path.join(sandbox.dir, `${id}.jsonl`) });
  }

  call(event, fields) {
    const common = { session_id: this.id, transcript_path: this.transcript, cwd: this.sandbox.root };
    return callHook(this.sandbox, 'claude', { ...common, hook_event_name: event, ...fields });
  }

  send(prompt) {
    return this.call('UserPromptSubmit', { prompt });
  }

  note(role, text) {
    const row = { type: role, message: { role, content: [{ type: 'text', text }] } };
    fs.appendFileSync(this.transcript, `${JSON.stringify(row)}\n`);
  }

  async stop(text = 'More to do.') {
    const { reply, log } = await this.call('Stop', { stop_hook_active: false, last_assistant_message: text });
    return { reply, log, followUp: reply?.decision === 'block' ? reply.reason : undefined };
  }
}

export const CHATS = { cursor: CursorChat, claude: ClaudeChat };

/** The latest run as `state outcome iteration`. */
export function standing(sandbox) {
  const { run } = status(sandbox);
  return [run.stalled ? 'stalled' : run.state, run.outcome, run.iteration].filter(Boolean).join(' ');
}

/** Moves the latest run an hour into the past, with the files that its agent has written so far. */
export function goQuiet(sandbox, files = []) {
  const journal = path.join(status(sandbox).run.dir, 'journal.jsonl');
  const earlier = (_, at) => `"at":${at - 3_600_000}`;
  fs.writeFileSync(journal, fs.readFileSync(journal, 'utf8').replace(/"at":(\d+)/g, earlier));
  const then = new Date(Date.now() - 3_600_000);
  for (const file of files) fs.utimesSync(sandbox.path(file), then, then);
}

/** What a loop may leave in git's folder only while it lasts. */
export const leftovers = (sandbox) =>
  fs
    .readdirSync(sandbox.path('.git/ralph/trees'), { recursive: true })
    .filter((file) => /^(chat\.json|step-|plan-)/.test(path.basename(file)));
