import { config, type l10nJsonFormat } from '@vscode/l10n';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- It is large, and most runs never need it.
const japanese = (): l10nJsonFormat => require('../../../l10n/bundle.l10n.ja.json') as l10nJsonFormat;

let translations: Record<string, string> = {};

/** Chooses the language of every message. It takes an editor's `ja` as well as a shell's `ja_JP.UTF-8`. */
export function useLanguage(locale: string | undefined): void {
  translations = /^ja(?![a-z])/i.test(locale ?? '') ? (japanese() as Record<string, string>) : {};
  config({ contents: translations });
}

/** A shorter translation could be anybody's words. */
const TELLING_LENGTH = 6;

/**
 * The loop's own messages among `text`, back in English, for an agent to read. They are made for the user, in many
 * places and in earlier runs too, so they are known by their translations.
 */
export function inEnglish(text: string): string {
  const templates = Object.entries(translations)
    .map(([english, translated]) => ({ english, translated, words: translated.split(/\{\d+\}/) }))
    .filter(
      ({ words }) => words.join('').length >= TELLING_LENGTH && words.every((part) => text.includes(part)),
    )
    .sort((a, b) => b.words.join('').length - a.words.join('').length);
  const restore = (line: string): string => {
    for (const { english, translated } of line.length > 2000 ? [] : templates) {
      const pattern = translated
        .replace(/[.*+?^$()|[\]\\]/g, '\\$&')
        .replace(/\{(\d+)\}/g, (_, n: string, at: number, all: string) =>
          all.indexOf(`{${n}}`) < at ? `\\k<v${n}>` : `(?<v${n}>.*?)`,
        );
      // A sentence may be followed by another.
      const found = new RegExp(`^${pattern}${translated.endsWith('。') ? '(?<rest>.*)' : ''}$`).exec(
        line,
      )?.groups;
      if (found)
        return (
          english.replace(/\{(\d+)\}/g, (_, n: string) => found[`v${n}`] ?? '') +
          (found.rest ? ` ${restore(found.rest.trim())}` : '')
        );
      if (line === translated) return english;
    }
    return line;
  };
  return templates.length === 0 ? text : text.split('\n').map(restore).join('\n');
}
