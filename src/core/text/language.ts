import { config, type l10nJsonFormat } from '@vscode/l10n';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- It is large, and most runs never need it.
const japanese = (): l10nJsonFormat => require('../../../l10n/bundle.l10n.ja.json') as l10nJsonFormat;

/** Chooses the language of every message. It takes an editor's `ja` as well as a shell's `ja_JP.UTF-8`. */
export function useLanguage(locale: string | undefined): void {
  config({ contents: /^ja(?![a-z])/i.test(locale ?? '') ? japanese() : {} });
}
