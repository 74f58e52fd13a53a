import type { Call } from '../call';
import { hook } from '../hook';

export const execute = ({ args: [host = ''] }: Call): Promise<number> =>
  hook(host, () => import('../hook-answer'));
