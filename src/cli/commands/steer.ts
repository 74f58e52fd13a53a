import { t } from '@vscode/l10n';
import {
  act,
  type Action,
  cancelRuns,
  dependantsOf,
  listed,
  removeStrayStates,
  StatusReader,
  stoppedText,
} from '../../core/api';
import type { Call } from '../options';
import { print, watched } from '../screen';

/** `approve`, `retry`, `skip` and `undo`. */
export function decide({ name, args: [story = '', note], where }: Call): Promise<number> {
  return watched(async (watching, screen) => {
    const result = await act({ ...where, ...watching }, { kind: name as Action['kind'], story, note });
    if (result === 'queued') screen.say([t`A loop is running. It will do this before its next iteration.`]);
    if (name !== 'skip') return 0;
    const { plan } = new StatusReader(where.cwd, where.planFile).read();
    const ids = listed(dependantsOf(plan?.stories ?? [], story).map(({ id }) => id));
    const warning = t`These stories depend on it, and will run without it unless you skip them too: ${ids}`;
    if (ids) screen.say([['warning', warning]]);
    return 0;
  });
}

export async function cancel({ where: { cwd }, options: { afterIteration } }: Call): Promise<number> {
  const runs = await cancelRuns(cwd, { afterIteration });
  const strays = afterIteration ? [] : removeStrayStates(cwd);
  if (runs.length + strays.length === 0) print([t`No loop is running.`]);
  for (const news of strays) print([news]);
  for (const run of runs)
    print([stoppedText(run, afterIteration), ['dim', run.worktree ? `  ${run.root}` : '']]);
  return 0;
}
