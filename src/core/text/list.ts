import { t } from '@vscode/l10n';

const SHOWN = 20;

/** Names for a sentence, cut short where there are many. */
export function listed(names: string[], most = SHOWN): string {
  const shown = names.slice(0, most).join(', ');
  return names.length > most ? t`${shown} and ${names.length - most} more` : shown;
}
