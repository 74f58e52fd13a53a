import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { agentFailure } from '../../agents/failure';
import type { AgentReply } from '../../agents/reply';
import { type Agent, resolveAgent } from '../../agents/resolve';
import { runAgent } from '../../agents/run';
import type { Config } from '../../config/config';
import { realPath } from '../../git/project';
import { git } from '../../git/run';
import { readIfPresent, replaceFile } from '../../process/files';
import { withScratchFolder } from '../../process/scratch';
import { maskSecrets } from '../../process/secrets';
import { readClaim } from '../../prompt/claim';
import { withSandbox } from '../../sandbox/sandbox';
import { oneLine } from '../../text/plain';
import { failed, fault, type Finding, ok, warning } from './finding';

export type Manner = Pick<Config, 'model' | 'agentArgs' | 'permissions'>;

const CHECK_SECONDS = 60;
const LIVE_SECONDS = 300;

const FILE = 'greeting.txt';
const BEFORE = 'Hello\n';
/** Not ASCII, since on Windows a prompt may pass through a shell that garbles the rest. */
const GREETING = 'こんにちは';
const PROMISE = 'COMPLETE';
const PROMPT = `This is a test of the setup. Replace the text of ${FILE} with: ${GREETING}

Do nothing else. Then end your last message with \`<promise>${PROMISE}</promise>\` on a line of its own, without the backticks.
`;

/** Starts a CLI as a run would but with no prompt, if it then tells what would stop it without calling a model. */
export async function findObstacle(agent: Agent, manner: Manner, signal?: AbortSignal): Promise<Finding[]> {
  if (!agent.adapter?.checksBeforePrompt) return [];
  const { reply } = await callInScratch(agent, manner, { prompt: '', timeoutSeconds: CHECK_SECONDS, signal });
  const { kind } = reply.outcome;
  // With nothing in its way it fails too, for lack of a prompt.
  if (['crashed', 'finished', 'timed-out'].includes(kind)) return [];
  const finding = failed(t`Agent`, agentFailure(agent, reply, manner.permissions));
  return [kind === 'unavailable' || kind === 'usage-limit' ? { ...finding, state: 'warning' } : finding];
}

/** One real call of the agent that would do the work: can it edit a file, and is its claim read? */
export async function examineLive(root: string, config: Config, signal?: AbortSignal): Promise<Finding[]> {
  try {
    const agent = resolveAgent(config.agent, root);
    const task = { prompt: PROMPT, timeoutSeconds: LIVE_SECONDS, signal };
    const call = await withSandbox({ root, sandbox: config.sandbox }, () =>
      callInScratch(movable(agent, root), config, task),
    );
    return signal?.aborted ? [] : [assess(agent, config, call)];
  } catch (error) {
    return signal?.aborted ? [] : [failed(t`Live call`, error)];
  }
}

function assess(agent: Agent, { permissions }: Manner, call: Call): Finding {
  const { reply, written } = call;
  const [topic, said, isEdited] = [t`Live call`, oneLine(reply.message, 300), written !== BEFORE];
  const wrong = (text: string, remedy: string): Finding => {
    const saved = t`For a bug report, its stream is in ${saveStream(agent, call)} with secrets masked. Read it before you share it.`;
    return fault(topic, text, `${remedy} ${saved}`);
  };
  if (reply.outcome.kind !== 'finished' || (!isEdited && reply.denied.length > 0)) {
    const { message, remedy } = agentFailure(agent, reply, permissions);
    return wrong(message, remedy);
  }
  if (!isEdited) {
    const remedy = t`See that its own settings and "agentArgs" let it edit files.`;
    return wrong(t`${agent.name} did not edit the file. Its last message: ${said}`, remedy);
  }
  if (!readClaim(reply.message, PROMISE, PROMPT).promised) {
    const text = t`${agent.name} edited the file, but no claim was read from its last message: ${said}`;
    return wrong(text, t`Update it, or try another model.`);
  }
  const text = t`${agent.name} edited a file, and its claim was read.`;
  if (written.includes(GREETING)) return ok(topic, text);
  const remedy = t`But it did not write "${GREETING}" in UTF-8 as asked. Its stream is in ${saveStream(agent, call)}`;
  return warning(topic, text, remedy);
}

/** How a call ended, what it left in the file, and what it printed. */
interface Call {
  reply: AgentReply;
  written: string;
  stream: string;
}

/** Calls the agent in a repository that holds only the file. */
function callInScratch(
  agent: Agent,
  { model, agentArgs: args, permissions }: Manner,
  task: { prompt: string; timeoutSeconds: number; signal?: AbortSignal },
): Promise<Call> {
  return withScratchFolder(async (folder) => {
    const [root, log] = [path.join(realPath(folder), 'project'), path.join(folder, 'agent.log')];
    replaceFile(path.join(root, FILE), BEFORE);
    await git(root, ['init', '--quiet', '--template=']);
    const setting = { root, log, model, args, permissions };
    const reply = await runAgent(agent, { ...task, ...setting, role: 'work', iteration: 1, commands: [] });
    const textOf = (file: string): string => readIfPresent(file)?.toString() ?? '';
    return { reply, written: textOf(path.join(root, FILE)), stream: textOf(log) };
  });
}

/** A custom command names its script from the project's root. */
function movable(agent: Agent, project: string): Agent {
  const isFile = (word: string): boolean => readIfPresent(path.resolve(project, word)) !== undefined;
  const moved = (word: string, at: number): string =>
    at > 0 && word.length < 256 && isFile(word) ? path.resolve(project, word) : word;
  return { ...agent, command: agent.command.map(moved) };
}

/** The log has no secrets in it. This takes out the home folder too, which holds the user's name. */
function saveStream({ name }: Agent, { reply: { outcome }, stream }: Call): string {
  const heading = `${name} on ${process.platform} ${os.release()}, Node ${process.version}: ${JSON.stringify(outcome)}`;
  const home = os.homedir();
  const text = `${maskSecrets(heading)}\n\n${stream}`;
  const file = path.join(os.tmpdir(), `ralph-doctor-${randomUUID().slice(0, 8)}.log`);
  const spellings = path.dirname(home) === home ? [] : [home, JSON.stringify(home).slice(1, -1)];
  const masked = spellings.reduce((rest, each) => rest.replaceAll(each, '~'), text);
  fs.writeFileSync(file, masked, { mode: 0o600, flag: 'wx' });
  return file;
}
