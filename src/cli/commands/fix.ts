import type { Call } from '../call';
import { loop } from '../loop';

export const execute = (call: Call): Promise<number> =>
  loop(call, { kind: 'fix', context: call.options.context });
