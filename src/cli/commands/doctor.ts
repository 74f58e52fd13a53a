import { t } from '@vscode/l10n';
import { doctor, type Finding, indent, type Line, quote, type Span } from '../../core/api';
import { EXIT_CODES } from '../exit';
import type { Call } from '../options';
import { watched } from '../screen';

const MARKS: Record<Finding['state'], Span> = {
  ok: ['good', '✓ '],
  warning: ['warning', '! '],
  error: ['bad', '✗ '],
};

export function findingLines({ topic, state, text, remedy }: Finding): Line[] {
  const [first = '', ...rest] = text.split('\n');
  return [
    [MARKS[state], ['bold', topic], `  ${first}`],
    ...indent([...quote(rest.join('\n'), 12), ...(remedy ? [[remedy]] : [])]),
  ];
}

export function checkSetup({ where, options: { live } }: Call): Promise<number> {
  return watched(async ({ signal }, screen) => {
    let isReady = true;
    for await (const finding of doctor({ ...where, live, signal })) {
      screen.say(...findingLines(finding));
      if (finding.state === 'error') isReady = false;
    }
    signal.throwIfAborted();
    screen.say([], [isReady ? ['good', t`A loop can start.`] : ['bad', t`Mend what is marked ✗ first.`]]);
    return isReady ? 0 : EXIT_CODES.error;
  });
}
