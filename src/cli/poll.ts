import { StatusReader } from '../core/api';
import { statusJson } from './json';
import { session } from './session';

/** `status --json`, perhaps with `--plan FILE`, with no parser for arguments. */
export const main = (argv: string[]): Promise<number> =>
  session(({ cwd }) => {
    const plan = argv.includes('--plan') ? argv[argv.indexOf('--plan') + 1] : undefined;
    process.stdout.write(statusJson(new StatusReader(cwd, plan).read()));
    return 0;
  });
