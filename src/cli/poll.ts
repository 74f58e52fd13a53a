import { StatusReader } from '../core/api';
import { statusJson } from './json';
import { session } from './session';

/** `status --json`, with no parser for arguments. */
export const poll = (): Promise<number> =>
  session(({ cwd }) => {
    process.stdout.write(statusJson(new StatusReader(cwd).read()));
    return 0;
  });
