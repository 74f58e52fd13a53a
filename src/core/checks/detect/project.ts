import fs from 'node:fs';
import path from 'node:path';
import { orNothing } from '../../error';
import { decodeText } from '../../text/decode';

/** Words of a command that never ends, changes the project or reaches outside it. */
const NOT_A_CHECK =
  /(?<![\w/.])(?:watch(?:All)?|serve|dev|start|deploy|publish|release|install|fix|write|update(?:Snapshots?)?|ui|open|debug)(?![\w/.]|=false)|\b(?:tsc|mocha) (?:.* )?-w\b|\b(?:jest|vitest|test) (?:.* )?-u\b/;
const PLACEHOLDER_SCRIPT = /no test specified|^(?:echo [^&|;]*|true|exit 0)?$/;

export function isSafe(command: string): boolean {
  return !NOT_A_CHECK.test(command.replace(/--(?:no-\w+|release)\b/g, ''));
}

/** A small text file, or '' if it is not there. */
export function readText(...parts: string[]): string {
  const file = path.join(...parts);
  return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? decodeText(fs.readFileSync(file)) : '';
}

export interface Manifest {
  scripts?: Record<string, unknown>;
  packageManager?: unknown;
  engines?: { node?: unknown } | null;
  volta?: { node?: unknown } | null;
}

export function readManifest(folder: string): Manifest {
  return orNothing(() => JSON.parse(readText(folder, 'package.json')) as Manifest | null) ?? {};
}

/** A path as a word of a command in any shell, unless it could be syntax in one. */
export function asWord(file: string): string | undefined {
  if (!/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ ./-]*$/u.test(file)) return undefined;
  return file.includes(' ') ? `"${file}"` : file;
}

export const shallowestFirst = (files: string[]): string[] =>
  files.toSorted((a, b) => a.split('/').length - b.split('/').length);

/** Whether the package in `folder` has this script, and it checks something and then ends. */
export function hasCheckScript(folder: string, name: string): boolean {
  const body = readManifest(folder).scripts?.[name];
  // What a script does is the project's business, unless it watches or rewrites the sources.
  const restless =
    /--(?:watch(?:All)?|fix|write)(?![\w-]|=false)|\b(?:tsc|mocha) (?:[^&|;]* )?-w\b|\bnodemon\b/;
  return typeof body === 'string' && !PLACEHOLDER_SCRIPT.test(body.trim()) && !restless.test(body);
}
