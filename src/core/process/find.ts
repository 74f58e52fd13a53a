import path from 'node:path';
import type Which from 'which';
import { variable } from './environment';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- Loading it slows `status`, which seldom needs it.
const which = (): typeof Which => require('which') as typeof Which;

/** The absolute path of a program on the PATH. On Windows that may be a `.cmd` shim. */
export function findProgram(name: string, env: NodeJS.ProcessEnv = process.env): string | undefined {
  // Given a bare name on Windows, `which` looks in the current folder first, and takes a project's gemini.js.
  const folders = (variable(env, 'PATH') ?? '').split(path.delimiter).filter(Boolean);
  const places =
    path.basename(name) === name
      ? folders.map((folder) => path.resolve(folder.replace(/^"(.*)"$/, '$1'), name))
      : [path.resolve(name)];
  for (const place of places) {
    const found = which().sync(place, { pathExt: variable(env, 'PATHEXT'), nothrow: true });
    if (found !== null) return found;
  }
  return undefined;
}
