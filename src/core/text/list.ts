import { t } from '@vscode/l10n';

const SHOWN = 20;

/** Names for a sentence, cut short where there are many. */
export function listed(names: string[]): string {
  const shown = names.slice(0, SHOWN).join(', ');
  return names.length > SHOWN ? t`${shown} and ${names.length - SHOWN} more` : shown;
}
