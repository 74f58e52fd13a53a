import os from 'node:os';
import type { AgentName } from '../config/values';
import { readIfPresent } from '../process/files';
import { type ProcessResult, runProcess } from '../process/run';
import { ADAPTERS } from './adapters';
import { locateAgent } from './locate';

const PROBE_MS = 30_000;

interface Probe {
  /** The program's absolute path. */
  place?: string;
  version?: string;
  /** Undefined where the CLI cannot tell without calling a model. */
  loggedIn?: boolean;
  /** The command that logs in. */
  login: string;
}

/** Asks an agent CLI about itself. It calls no model, and runs outside the project, whose hooks it might start. */
export async function probeAgent(name: AgentName, root: string, args: string[] = []): Promise<Probe> {
  const { program, login, loginStatus, overridingKeys } = ADAPTERS[name];
  const place = locateAgent(name);
  const ask = (question: string[]): Promise<ProcessResult> =>
    runProcess({ command: [place ?? program, ...question], cwd: os.homedir(), timeoutMs: PROBE_MS });
  // One after the other, since two starts of Cursor's CLI may collide.
  const about = await ask(['--version']);
  const status = loginStatus && (await ask(loginStatus.args));
  const loggedIn = status?.end === 'exited' ? loginStatus?.read(status.exitCode, status.tail) : undefined;
  // Some CLIs say "not logged in" while a key, or another provider, works.
  const files = loginStatus?.settings?.(root) ?? [];
  const settings = files.flatMap((file) => readIfPresent(file)?.toString().split('\n') ?? []);
  const hasOtherWay =
    overridingKeys.some((variable) => process.env[variable]) ||
    [...args, ...settings].some((line) => loginStatus?.overlooks.test(line));
  return {
    ...(place && { place }),
    version: about.exitCode === 0 ? /\d+\.\d+(?:[\w.-]*\w)?/.exec(about.stdoutTail)?.[0] : undefined,
    loggedIn: hasOtherWay && !loggedIn ? undefined : loggedIn,
    login,
  };
}
