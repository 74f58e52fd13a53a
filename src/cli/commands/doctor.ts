import { t } from '@vscode/l10n';
import { doctor } from '../../core/api';
import type { Call } from '../call';
import { EXIT_CODES } from '../exit';
import { findingLines } from '../findings';
import { watched } from '../screen';

export function execute({ cwd, settings, options }: Call): Promise<number> {
  return watched(async (screen, signal) => {
    let isReady = true;
    for await (const finding of doctor({
      cwd,
      planFile: options.plan,
      live: options.live,
      settings,
      signal,
    })) {
      screen.say(...findingLines(finding));
      if (finding.state === 'error') isReady = false;
    }
    signal.throwIfAborted();
    screen.say([], [isReady ? ['good', t`A loop can start.`] : ['bad', t`Mend what is marked ✗ first.`]]);
    return isReady ? 0 : EXIT_CODES.error;
  });
}
