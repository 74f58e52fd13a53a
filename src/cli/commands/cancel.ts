import { t } from '@vscode/l10n';
import { cancelRuns, removeStrayStates } from '../../core/api';
import type { Call } from '../call';
import { print } from '../screen';

export async function execute({ cwd, options: { afterIteration } }: Call): Promise<number> {
  const runs = await cancelRuns(cwd, { afterIteration });
  const strays = afterIteration ? [] : removeStrayStates(cwd);
  if (runs.length + strays.length === 0) print([t`No loop is running.`]);
  for (const news of strays) print([news]);
  for (const { iteration, maxIterations, worktree, root } of runs) {
    const news = afterIteration
      ? t`The loop will stop after iteration ${iteration} of ${maxIterations}.`
      : t`Cancelled at iteration ${iteration} of ${maxIterations}. The work so far is kept.`;
    print([news, ['dim', worktree ? `  ${root}` : '']]);
  }
  return 0;
}
