import fs from 'node:fs';
import path from 'node:path';
import { orNothing } from '../../error';
import { decodeText } from '../../text/decode';

const PLACEHOLDER_SCRIPT = /no test specified|^(?:echo [^&|;]*|true|exit 0)?$/;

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

/** Somebody else's code, or code that the project only shows or tests with. */
export function isSample(file: string): boolean {
  return /(?:^|\/)(?:\.[^/]+|examples?|samples?|fixtures|templates|node_modules|vendor|venv|third_party)\//i.test(
    file,
  );
}
