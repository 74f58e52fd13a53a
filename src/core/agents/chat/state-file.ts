import { t } from '@vscode/l10n';
import fs from 'node:fs';
import path from 'node:path';
import { RalphError } from '../../error';
import type { Repository } from '../../git/project';
import { readIfPresent, replaceFile } from '../../process/files';
import { appendText, decodeText } from '../../text/decode';
import { HOST_NAMES, HOSTS, promptFileOf } from './hosts';

/** What a state file says. For a loop of ours it is a copy: the agent can edit this file, and so it decides nothing. */
export interface State {
  iteration: number;
  /** Unset where the file has none, or 0, by which the plugins mean "for ever". */
  maxIterations?: number;
  promise?: string;
  conversation?: string;
  /** Unset if another plugin wrote the file. */
  run?: string;
  prompt: string;
}

const FRONT_MATTER = /^\s*---[ \t]*\n(.*?\n)---[ \t]*(?:\n|$)/s;

/** The plugins write their front matter with a shell and escape nothing, so it is not always YAML. */
export function parseState(text: string, file: string): State {
  const damaged = (cause: string): RalphError =>
    new RalphError('config', cause, t`Delete the file, then start the loop again.`, { file });
  const source = text.replace(/\r\n?/g, '\n');
  const [head, fields] = FRONT_MATTER.exec(source) ?? [];
  if (head === undefined || fields === undefined) throw damaged(t`The state file has no front matter.`);

  const field = (key: string): string | undefined => {
    const value = new RegExp(`^${key}:(.*)`, 'm').exec(fields)?.[1]?.trim();
    return value === undefined || value === 'null' ? undefined : unquote(value) || undefined;
  };
  const count = (key: string, fallback?: string): number => {
    const value = field(key) ?? fallback ?? '';
    if (!/^\d{1,9}$/.test(value)) throw damaged(t`In the state file, "${key}" is not a whole number.`);
    return Number(value);
  };
  const prompt = source.slice(head.length).trim();
  if (!prompt) throw damaged(t`The state file has no prompt.`);
  if (field('active') === 'false') throw damaged(t`The state file says that its loop is not active.`);
  return {
    iteration: Math.max(1, count('iteration')),
    maxIterations: count('max_iterations', '0') || undefined,
    promise: field('completion_promise'),
    conversation: field('session_id'),
    run: field('run'),
    prompt,
  };
}

const unquote = (value: string): string => /^(["'])(.*)\1$/.exec(value)?.[2] ?? value;

export const readState = (file: string): State => parseState(decodeText(fs.readFileSync(file)), file);

export function formatState({ iteration, maxIterations, promise, conversation, run, prompt }: State): string {
  const fields = {
    active: 'true',
    iteration,
    max_iterations: maxIterations ?? 0,
    completion_promise: promise === undefined ? 'null' : `"${promise.replace(/\s+/g, ' ')}"`,
    session_id: conversation ?? '',
    run: run ?? '',
  };
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${value}`.trimEnd());
  return ['---', ...lines, '---', '', prompt, ''].join('\n');
}

/** Keeps what changes under a chat out of commits and snapshots, without touching a file of the project. */
export function excludeState({ commonDir }: Repository): void {
  const file = path.join(commonDir, 'info', 'exclude');
  const bytes = readIfPresent(file);
  const present = bytes?.toString().split(/\r?\n/) ?? [];
  const lacking = [
    ...HOST_NAMES.flatMap((host) => [...HOSTS[host].stateFiles, promptFileOf(host)]),
    // Cursor's plugin notes the promise in the first. Claude Code writes the second when the user allows a command.
    '.cursor/ralph/done',
    '.claude/settings.local.json',
  ]
    .map((each) => `**/${each}`)
    .filter((pattern) => !present.includes(pattern));
  if (lacking.length > 0) replaceFile(file, appendText(bytes, `${lacking.join('\n')}\n`));
}
