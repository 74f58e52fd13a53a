import { StatusReader } from '../core/status/read';
import { statusJson } from './json';
import { session } from './session';

/** `status --json`, with no parser for arguments. */
export const main = (): Promise<number> =>
  session(({ cwd }) => {
    process.stdout.write(statusJson(new StatusReader(cwd).read()));
    return 0;
  });
