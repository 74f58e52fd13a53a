import fs from 'node:fs';
import path from 'node:path';
import { isConfining } from '../process/confinement';
import { removePath } from '../process/files';
import { runProcess } from '../process/run';
import { maskSecrets } from '../process/secrets';
import { oneLine, plain, tailBytes } from '../text/plain';
import type { Adapter } from './adapter';
import { programsOf } from './programs';
import type { AgentAction, AgentReply } from './reply';
import type { Agent } from './resolve';
import { staggered } from './stagger';
import { followStream } from './stream/stream';
import { type AgentProcess, type AgentTask, onlyReads } from './task';
import { readSession } from './usage';

const IDLE_SECONDS = 900;
const DETAIL_BYTES = 2000;
/** EX_TEMPFAIL */
const USAGE_LIMIT_EXIT = 75;
const ACTIONS_AT_ONCE = 100;
const ACTIONS_PER_SECOND = 2;

/** Gives an agent one prompt, and ends whatever it started. After a cancel the outcome is `crashed`. */
export async function runAgent(agent: Agent, task: AgentTask): Promise<AgentReply> {
  const { adapter } = agent;
  const reply = await (adapter
    ? staggered(adapter, () => runCli(agent, adapter, task))
    : runCustom(agent, task));
  return { ...reply, detail: plain(tailBytes(reply.detail, DETAIL_BYTES)).trim() };
}

/** Runs any command as an agent: the end of its stdout is its last message. */
async function runCustom({ command }: Agent, task: AgentTask): Promise<AgentReply> {
  const options = prepare(task);
  const { end, exitCode, stdoutTail, tail } = await runProcess({
    ...options,
    command: [...command, ...task.args],
    onLine(line, stream) {
      if (stream === 'stdout' && line.trim()) options.onAction({ kind: 'say', text: line });
    },
  });
  const byExit = exitCode === 0 ? 'finished' : exitCode === USAGE_LIMIT_EXIT ? 'usage-limit' : 'crashed';
  const kind = end === 'exited' ? byExit : end === 'timed-out' ? end : 'crashed';
  return { outcome: { kind }, message: stdoutTail, detail: tail, denied: [], usage: {} };
}

function runCli(agent: Agent, adapter: Adapter, task: AgentTask): Promise<AgentReply> {
  const options = prepare({ ...task, idleTimeoutSeconds: task.idleTimeoutSeconds ?? IDLE_SECONDS });
  const resumed = task.session ? readSession(task.session) : undefined;
  const access = onlyReads(task.role) ? 'read-only' : task.permissions;
  const { args, env, files, report } = adapter.launch({
    root: task.root,
    access,
    programs: programsOf(task.commands),
    model: task.model,
    session: resumed?.id,
    // Any of them might grant what a reader must not have.
    args: onlyReads(task.role) ? [] : task.args,
    isConfined: isConfining(),
    file: (extension) => besideLog(task, extension),
  });
  for (const [file, content] of Object.entries(files ?? {})) fs.writeFileSync(file, content);
  // A call that is repeated after a wait has the same name.
  if (report) removePath(report.file);
  if (report) fs.mkdirSync(path.dirname(report.file), { recursive: true });
  return followStream(adapter, {
    ...options,
    command: [...agent.command, ...args],
    env: { ...options.env, ...env },
    needs: {
      agent: typeof agent.choice === 'string' ? agent.choice : undefined,
      writes: report && [path.dirname(report.file)],
      onlyReads: access === 'read-only',
    },
    report,
    resumed,
  });
}

/** Writes the prompt file, and returns what every kind of agent is started with. */
function prepare(task: AgentTask): Omit<AgentProcess, 'command'> {
  const input = maskSecrets(task.prompt);
  const promptFile = besideLog(task, 'prompt.md');
  fs.mkdirSync(path.dirname(promptFile), { recursive: true });
  fs.writeFileSync(promptFile, input);
  return {
    cwd: task.root,
    input,
    log: task.log,
    env: {
      ...task.env,
      RALPH_PROMPT_FILE: promptFile,
      RALPH_ROLE: task.role,
      RALPH_ITERATION: String(task.iteration),
      RALPH_STORY_ID: task.story?.id,
      RALPH_ATTEMPT: task.story && String(task.story.attempt),
      RALPH_MODEL: task.model,
    },
    timeoutMs: task.timeoutSeconds * 1000,
    idleTimeoutMs: task.idleTimeoutSeconds && task.idleTimeoutSeconds * 1000,
    signal: task.signal,
    tag: task.tag,
    onStart: task.onStart,
    onAction: throttled(task.onAction),
  };
}

function besideLog({ log }: AgentTask, extension: string): string {
  const { dir, name } = path.parse(log);
  return path.join(dir, `${name}.${extension}`);
}

/** A flood would fill the journal. All of it is still in the log. */
function throttled(onAction: AgentTask['onAction']): (action: AgentAction) => void {
  let allowance = ACTIONS_AT_ONCE;
  let last = performance.now();
  return ({ kind, text }) => {
    const now = performance.now();
    allowance = Math.min(ACTIONS_AT_ONCE, allowance + ((now - last) / 1000) * ACTIONS_PER_SECOND);
    last = now;
    if (allowance < 1) return;
    allowance--;
    onAction?.({ kind, text: oneLine(text) });
  };
}
