// Every message of every chat comes through here, so this file imports nothing that takes time to load.
import fs from 'node:fs';
import path from 'node:path';
import { type HookEvent, readEvent } from './event';
import { HOST_NAMES, type HostName, HOSTS, launcherOf } from './hosts';

/** A call of a hook that may be a loop's business. */
export interface HookCall {
  host: HostName;
  event: Exclude<HookEvent, { kind: 'other' }>;
  /** The folder that the host has open. */
  folder: string;
  /** Unset if the call is to start a loop. */
  stateFile?: string;
  /** What follows `/ralph-loop`, if the user has just sent that. */
  starts?: string;
}

const START_COMMAND = /^\s*\/ralph-loop\s+(?=\S)/;

export const stateFileIn = (folder: string, host: HostName): string | undefined =>
  HOSTS[host].stateFiles.map((file) => path.join(folder, file)).find((file) => fs.existsSync(file));

/** The call, or for the host's log the reason why there is nothing to do. */
export function triage(name: string, input: Buffer, env: NodeJS.ProcessEnv, cwd: string): HookCall | string {
  const host = HOST_NAMES.find((each) => each === name);
  if (!host) return `There is no hook "${name}". Use one of: ${HOST_NAMES.join(', ')}.`;
  const event = readEvent(input);
  if (!event) return 'The input is not a JSON object.';
  if (event.kind === 'other') return 'A loop has no use for this event.';

  const folders = [env[HOSTS[host].folderVariable] ?? [], event.folders, cwd].flat().filter(Boolean);
  const folder = folders.find((each) => stateFileIn(each, host)) ?? folders[0] ?? cwd;
  if (event.kind === 'prompt' && START_COMMAND.test(event.text)) {
    const twice =
      host !== 'cursor' && event.fromCursor && fs.existsSync(path.join(folder, launcherOf('cursor')));
    const starts = event.text.replace(START_COMMAND, '');
    return twice ? "Cursor's own hook starts this loop." : { host, event, folder, starts };
  }
  // Each hook sees only its own host's state file, so a stop that reaches both advances a loop once.
  const stateFile = stateFileIn(folder, host);
  return stateFile === undefined ? 'No loop is active.' : { host, event, folder, stateFile };
}
