import { t } from '@vscode/l10n';
import type { Line, Status } from '../../core/api';
import { act, dependantsOf, someOf, StatusReader } from '../../core/api';
import type { Call } from '../call';
import { watched } from '../screen';

type Kind = Parameters<typeof act>[1]['kind'];

/** `approve`, `retry`, `skip` and `undo`. */
export function execute({ name, args: [story = '', note], cwd, settings, options }: Call): Promise<number> {
  return watched(async (screen, signal) => {
    const where = { cwd, planFile: options.plan, settings, signal, onEntry: screen.show };
    const result = await act(where, { kind: name as Kind, story, note });
    if (result === 'queued') screen.say([t`A loop is running. It will do this before its next iteration.`]);
    if (name === 'skip') screen.say(...released(new StatusReader(cwd, options.plan).read(), story));
    return 0;
  });
}

function released({ plan }: Status, id: string): Line[] {
  const ids = dependantsOf(plan?.stories ?? [], id).map((story) => story.id);
  if (ids.length === 0) return [];
  return [
    [
      [
        'warning',
        t`These stories depend on it, and will run without it unless you skip them too: ${someOf(ids, 20)}`,
      ],
    ],
  ];
}
