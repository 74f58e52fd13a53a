import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { agentFailure } from '../../agents/failure';
import type { AgentReply } from '../../agents/reply';
import type { Agent } from '../../agents/resolve';
import { runAgent } from '../../agents/run';
import type { Config } from '../../config/config';
import { LOOP_IDENTITY } from '../../git/kept';
import { realPath } from '../../git/project';
import { git, gitList } from '../../git/run';
import { readIfPresent } from '../../process/files';
import { maskSecrets } from '../../process/secrets';
import { readClaim } from '../../prompt/claim';
import { oneLine } from '../../text/plain';
import { failed, fault, type Finding, ok, warning } from './finding';
import { withScratchFolder } from '../../process/scratch';

export type Manner = Pick<Config, 'model' | 'agentArgs' | 'permissions'>;

const CHECK_SECONDS = 60;
const LIVE_SECONDS = 300;

const FILE = 'greeting.txt';
/** Not ASCII, since on Windows a prompt may pass through a shell that garbles the rest. */
const GREETING = 'こんにちは';
const PROMISE = 'COMPLETE';
const PROMPT = `This is a test of the setup. Replace the text of ${FILE} with: ${GREETING}

Do nothing else. Then end your last message with \`<promise>${PROMISE}</promise>\` on a line of its own, without the backticks.
`;

/** Starts a CLI as a run would but with no prompt, if it then tells what would stop it without calling a model. */
export async function findObstacle(
  agent: Agent,
  manner: Manner,
  signal?: AbortSignal,
): Promise<Finding | undefined> {
  if (!agent.adapter?.checksBeforePrompt) return undefined;
  const reply = await inScratch((scratch) =>
    call(agent, manner, { ...scratch, prompt: '', timeoutSeconds: CHECK_SECONDS, signal }),
  );
  const { kind } = reply.outcome;
  // With nothing in its way it fails too, for lack of a prompt.
  if (['crashed', 'finished', 'timed-out'].includes(kind)) return undefined;
  const finding = failed(t`Agent`, agentFailure(agent, reply, manner.permissions));
  return kind === 'unavailable' || kind === 'usage-limit' ? { ...finding, state: 'warning' } : finding;
}

/** One real call in a scratch repository: can the agent edit a file, and is its claim read? */
export function tryAgent(
  agent: Agent,
  manner: Manner,
  project: string,
  signal?: AbortSignal,
): Promise<Finding> {
  const topic = t`Live call`;
  return inScratch(async ({ root, log }) => {
    const start = await makeRepository(root);
    const task = { root, log, prompt: PROMPT, timeoutSeconds: LIVE_SECONDS, signal };
    const reply = await call(movable(agent, project), manner, task);
    signal?.throwIfAborted();
    const wrong = faultOf(agent, reply, manner, await hasEdits(root, start));
    if (wrong) {
      const saved = t`For a bug report, its stream is in ${saveStream(agent, reply, log)} with secrets masked. Read it before you share it.`;
      return fault(topic, wrong.message, `${wrong.remedy} ${saved}`);
    }
    const text = t`${agent.name} edited a file, and its claim was read.`;
    if (readIfPresent(path.join(root, FILE))?.includes(GREETING)) return ok(topic, text);
    const remedy = t`But it did not write "${GREETING}" in UTF-8 as asked. Its stream is in ${saveStream(agent, reply, log)}`;
    return warning(topic, text, remedy);
  });
}

function faultOf(
  agent: Agent,
  reply: AgentReply,
  manner: Manner,
  edited: boolean,
): { message: string; remedy: string } | undefined {
  if (reply.outcome.kind !== 'finished' || (!edited && reply.denied.length > 0))
    return agentFailure(agent, reply, manner.permissions);
  const said = oneLine(reply.message, 300);
  if (!edited) {
    return {
      message: t`${agent.name} did not edit the file. Its last message: ${said}`,
      remedy: t`See that its own settings and "agentArgs" let it edit files.`,
    };
  }
  if (readClaim(reply.message, PROMISE, PROMPT).promised) return undefined;
  return {
    message: t`${agent.name} edited the file, but no claim was read from its last message: ${said}`,
    remedy: t`Update it, or try another model.`,
  };
}

interface Scratch {
  root: string;
  log: string;
}

function inScratch<T>(use: (scratch: Scratch) => Promise<T>): Promise<T> {
  return withScratchFolder((folder) => {
    const root = path.join(realPath(folder), 'project');
    fs.mkdirSync(root);
    return use({ root, log: path.join(folder, 'agent.log') });
  });
}

function call(
  agent: Agent,
  { model, agentArgs: args, permissions }: Manner,
  task: Scratch & { prompt: string; timeoutSeconds: number; signal?: AbortSignal },
): Promise<AgentReply> {
  return runAgent(agent, { ...task, role: 'work', iteration: 1, commands: [], model, args, permissions });
}

/** Gives the first commit. Plumbing makes it, so that none of the user's hooks or keys is asked. */
async function makeRepository(root: string): Promise<string> {
  fs.writeFileSync(path.join(root, FILE), 'Hello\n');
  await git(root, ['init', '--quiet', '--template=']);
  await git(root, ['update-index', '--add', FILE]);
  const tree = await git(root, ['write-tree']);
  const commit = await git(root, ['commit-tree', '--no-gpg-sign', '-m', 'Start', tree], {
    env: LOOP_IDENTITY,
  });
  await git(root, ['update-ref', 'HEAD', commit]);
  return commit;
}

/** The hidden folders that CLIs keep for themselves do not count. */
async function hasEdits(root: string, start: string): Promise<boolean> {
  await git(root, ['add', '--all']);
  const files = await gitList(root, ['diff-index', '--cached', '--name-only', '-z', start]);
  return files.some((file) => !file.startsWith('.'));
}

/** A custom command names its script from the project's root. */
function movable(agent: Agent, project: string): Agent {
  const isFile = (word: string): boolean => readIfPresent(path.resolve(project, word)) !== undefined;
  return {
    ...agent,
    command: agent.command.map((word, at) =>
      at > 0 && word.length < 256 && isFile(word) ? path.resolve(project, word) : word,
    ),
  };
}

/** The log has no secrets in it. This takes out the home folder too, which holds the user's name. */
function saveStream({ name }: Agent, { outcome }: AgentReply, log: string): string {
  const heading = `${name} on ${process.platform} ${os.release()}, Node ${process.version}: ${JSON.stringify(outcome)}`;
  const home = os.homedir();
  const text = `${maskSecrets(heading)}\n\n${readIfPresent(log)?.toString() ?? ''}`;
  const file = path.join(os.tmpdir(), `ralph-doctor-${randomUUID().slice(0, 8)}.log`);
  const spellings = path.dirname(home) === home ? [] : [home, JSON.stringify(home).slice(1, -1)];
  const masked = spellings.reduce((rest, each) => rest.replaceAll(each, '~'), text);
  fs.writeFileSync(file, masked, { mode: 0o600, flag: 'wx' });
  return file;
}
