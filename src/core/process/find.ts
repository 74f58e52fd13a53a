import path from 'node:path';
import which from 'which';
import { variable } from './environment';

/** The absolute path of a program on the PATH. On Windows that may be a `.cmd` shim. */
export function findProgram(name: string, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const found = which.sync(name, {
    path: variable(env, 'PATH') ?? '',
    pathExt: variable(env, 'PATHEXT'),
    nothrow: true,
  });
  return found === null ? undefined : path.resolve(found);
}
