import { otherWays, RalphError, StatusReader } from '../../core/api';
import type { Call } from '../call';
import { statusJson } from '../json';
import { overview } from '../overview';
import { print, screenWidth } from '../screen';

export function execute({ cwd, options }: Call): number {
  const reader = new StatusReader(cwd, options.plan);
  const status = reader.read();
  if (options.json) {
    process.stdout.write(statusJson(status));
    return 0;
  }
  print(...overview(status, Date.now(), screenWidth(), () => otherWays(reader.root)));
  if (!status.planFailure) return 0;
  const { code, message, remedy, place } = status.planFailure;
  throw new RalphError(code, message, remedy, place);
}
