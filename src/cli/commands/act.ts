import { t } from '@vscode/l10n';
import { act } from '../../core/api';
import type { Call } from '../call';
import { watched } from '../screen';

type Kind = Parameters<typeof act>[1]['kind'];

/** `approve`, `retry`, `skip` and `undo`. */
export function execute({ name, args: [story = '', note], cwd, settings, options }: Call): Promise<number> {
  return watched(async (screen, signal) => {
    const where = { cwd, planFile: options.plan, settings, signal, onEntry: screen.show };
    const result = await act(where, { kind: name as Kind, story, note });
    if (result === 'queued') screen.say([t`A loop is running. It will do this before its next iteration.`]);
    return 0;
  });
}
