import os from 'node:os';
import path from 'node:path';
import v8 from 'node:v8';
import { t } from '@vscode/l10n';
import {
  armHook,
  count,
  flagOf,
  harmless,
  type HostName,
  HOSTS,
  landBundles,
  listReady,
  looksLikeOption,
  OWN_OPTIONS,
  promptFrom,
  type PromptRequest,
  RalphError,
  runLoop,
  type RunRequest,
  workToBundle,
} from '../../core/api';
import { EXIT_CODES } from '../exit';
import type { Call, Options } from '../options';
import { copySample } from '../sample';
import { print, watched } from '../screen';

export function run({ args, options, where }: Call): Promise<number> {
  const prompt = promptFrom(args[0], options.promptFile);
  if (args.some(looksLikeOption)) {
    const remedy = t`Begin an option with two plain hyphens, and put it before any "--".`;
    throw new RalphError(
      'usage',
      t`"${args.join(' ')}" looks like an option, but would be the prompt.`,
      remedy,
    );
  }
  if (prompt === undefined) {
    refuse(options, [...OWN_OPTIONS.prompt, 'chat'], (flag) => t`${flag} needs a prompt.`);
    return loop(where, { kind: 'stories', story: options.story, jobs: options.jobs });
  }
  refuse(options, OWN_OPTIONS.stories, (flag) => t`${flag} is for stories, and cannot go with a prompt.`);
  const { completionPromise: promise, continue: keepConversation } = options;
  if (options.chat) {
    const own: (keyof Options)[] = ['agent', 'model', 'maxCost', 'maxTokens', 'continue', 'worktree'];
    refuse(options, own, (flag) => t`${flag} is for an agent CLI, and cannot go with --chat.`);
    return armChat(where, options.chat, { kind: 'prompt', prompt, promise });
  }
  return loop(where, { kind: 'prompt', prompt, promise, keepConversation });
}

function refuse(options: Options, names: (keyof Options)[], cause: (flag: string) => string): void {
  const misplaced = names.find((name) => options[name] !== undefined);
  if (misplaced)
    throw new RalphError('usage', cause(flagOf(misplaced)), t`See "${'ralph-loop run --help'}".`);
}

export const fix = ({ where, options }: Call): Promise<number> =>
  loop(where, { kind: 'fix', context: options.context });

export function demo({ where }: Call): Promise<number> {
  // This code runs from dist/.
  const cwd = copySample(path.dirname(__dirname), os.tmpdir());
  const intro = t`This demo has real git and real tests. Its agent is a script, not a model, and makes one false claim.`;
  print([intro], [t`Afterwards, look around in ${cwd}`], []);
  return loop({ ...where, cwd }, { kind: 'stories' });
}

/** The steps of the workflow that `init --ci` writes. */
export async function ci({ where, args: [step, folder, place] }: Call): Promise<number> {
  if (step === 'list' && folder === undefined) {
    process.stdout.write(`${JSON.stringify(await listReady(where))}\n`);
    return 0;
  }
  if (folder === undefined || step !== (place === undefined ? 'land' : 'work')) {
    const remedy = t`Give one of these: ${'ci list, ci work FOLDER NUMBER, ci land FOLDER'}.`;
    throw new RalphError('usage', t`That is not a step of the workflow.`, remedy);
  }
  const bundles = path.resolve(where.cwd, folder);
  const outcome = await watched((watching) =>
    place === undefined
      ? landBundles(where, bundles, watching)
      : workToBundle(where, count(place, 'ci work'), bundles, watching),
  );
  return EXIT_CODES[outcome];
}

/** Runs a loop to its end on the screen, and gives the exit code. */
async function loop(where: Call['where'], goal: RunRequest['goal']): Promise<number> {
  // Starting a process copies the page tables of this one, so a small heap makes each of them quicker.
  v8.setFlagsFromString('--semi-space-growth-factor=1');
  return EXIT_CODES[await watched((watching) => runLoop({ ...where, goal }, watching))];
}

function armChat(where: Call['where'], host: HostName, goal: PromptRequest['goal']): Promise<number> {
  // Claude Code names the conversation to the commands that its agent runs.
  const conversation = host === 'claude' ? process.env.CLAUDE_CODE_SESSION_ID : undefined;
  return watched(async (watching, screen) => {
    const { loop, end, installed } = await armHook({ ...where, goal }, { host, conversation }, watching);
    if (end) return EXIT_CODES[end.outcome];
    process.stdout.write(`\n${harmless(loop.attempt?.prompt ?? '')}\n`);
    const armed = t`The loop is armed. It belongs to the next ${HOSTS[host].title} chat that speaks in this project.`;
    if (conversation === undefined) screen.say([armed]);
    const install = `ralph-loop init --chat ${host}`;
    if (!installed) screen.say([['warning', t`The hooks are not installed here. Run "${install}".`]]);
    return 0;
  });
}
