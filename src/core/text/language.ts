import { config } from '@vscode/l10n';
import japanese from '../../../l10n/bundle.l10n.ja.json';

/** Chooses the language of every message. It takes an editor's `ja` as well as a shell's `ja_JP.UTF-8`. */
export function useLanguage(locale: string | undefined): void {
  config({ contents: /^ja(?![a-z])/i.test(locale ?? '') ? japanese : {} });
}
