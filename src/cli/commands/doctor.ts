import { t } from '@vscode/l10n';
import { doctor, type Finding, indent, quote, type Span } from '../../core/api';
import { EXIT_CODES } from '../exit';
import { watched } from '../screen';
import type { Call } from '../table';

const MARKS: Record<Finding['state'], Span> = {
  ok: ['good', '✓ '],
  warning: ['warning', '! '],
  error: ['bad', '✗ '],
};

export function execute({ cwd, settings, options }: Call): Promise<number> {
  return watched(async (screen, signal) => {
    let isReady = true;
    for await (const { topic, state, text, remedy } of doctor({
      cwd,
      planFile: options.plan,
      settings,
      signal,
    })) {
      const [first = '', ...rest] = text.split('\n');
      screen.say(
        [MARKS[state], ['bold', topic], `  ${first}`],
        ...indent([...quote(rest.join('\n'), 12), ...(remedy ? [[remedy]] : [])]),
      );
      if (state === 'error') isReady = false;
    }
    signal.throwIfAborted();
    screen.say([], [isReady ? ['good', t`A loop can start.`] : ['bad', t`Mend what is marked ✗ first.`]]);
    return isReady ? 0 : EXIT_CODES.error;
  });
}
