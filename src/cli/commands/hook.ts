import { hook } from '../hook';
import type { Call } from '../table';

export const execute = ({ args: [host = ''] }: Call): Promise<number> =>
  hook(host, () => import('../hook-answer'));
