import type { Options } from './options';
import type { Session } from './session';

/** One use of a command. */
export interface Call extends Session {
  name: string;
  args: string[];
  options: Options;
}
