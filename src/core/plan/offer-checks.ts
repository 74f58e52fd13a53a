import { t } from '@vscode/l10n';
import { shellWord } from '../text/shell-word';
import type { Plan } from './plan';

/** The offer to run the checks that a plan names, unless they are among the `commands` that run anyway. */
export function offerChecks(
  plan: Plan | undefined,
  commands: readonly (string | undefined)[] = [],
): string[] {
  const flags = plan?.checks
    ?.filter((check) => !commands.includes(check))
    .map((check) => `--verify ${shellWord(check)}`);
  return flags?.length
    ? [t`The plan names checks, which run only if you make them verifiers: ${flags.join(' ')}`]
    : [];
}
