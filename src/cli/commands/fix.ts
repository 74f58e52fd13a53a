import { loop } from '../loop';
import type { Call } from '../table';

export const execute = (call: Call): Promise<number> =>
  loop(call, { kind: 'fix', context: call.options.context });
