import { posix } from 'node:path';
import { entriesIn, type Entry } from './entries';

/** `stricter`: it only asks for more. `exception`: it also excuses new code, and nothing else. */
export type SoundChange = 'stricter' | 'exception';

// Tools name their settings much alike. What these words do not settle is taken for a weakening.
const LENIENT = /ignor|exclu|skip|(?<!dis)allow|disable|suppress|no_?warn|notaserror|omit/i;
const STRICT =
  /strict|pedantic|^no_?(?:implicit|unused|unchecked|fallthrough|property)|^exact|disallow|forbid|^(?:en)?force|^warn|^check|aserror|nullable|analyzers|useUnknown/i;
const ADDS_RULES = /^(?:extend[-_]select|enable\w*|WarningsAsErrors)$/i;
const LISTS_RULES = /^(?:select|include|files)$/;
const STRICT_FLAG =
  /^--?(?:strict|pedantic|warn|Werror|disallow|forbid|noImplicit|noUnused|noUnchecked)(?!.*(?:false|-)$)/i;
const SELECTOR = /^(?:modules?|files|includes?)$/;
const [OFF, WARN, ERROR] = [0, 1, 2];
const SEVERITIES = [/^(?:off|none|silent|allow)$/i, /^warn(?:ing)?$/i, /^(?:error|deny|forbid)$/i];

const keyOf = ({ keys }: Entry): string => keys.join('\0');
const nameOf = ({ keys }: Entry): string => keys.at(-1) ?? '';
const isLenient = ({ keys }: Entry): boolean => keys.some((key) => LENIENT.test(key));

/**
 * How a change of check settings is sound, if it is. `isOwn` tells the names of the story's new files, modules
 * and imports.
 */
export function classifySettings(
  { path, before, after }: { path: string; before: string; after: string },
  isOwn: (name: string) => boolean,
): SoundChange | undefined {
  const file = posix.basename(path);
  const read = (text: string): Entry[] =>
    entriesIn(text).map((entry) => ({ ...entry, keys: [file, ...entry.keys] }));
  const [had, has] = [read(before), read(after)];
  const [removed, added] = [less(had, has), less(has, had)];
  if (added.length + removed.length === 0) return undefined;

  const tightened = (old: Entry): boolean => {
    const successor = added.find((entry) => keyOf(entry) === keyOf(old) && levelOf(entry) !== undefined);
    const level = levelOf(old);
    if (level === undefined) return isLenient(old) && !old.value.startsWith('!');
    return successor ? (levelOf(successor) ?? OFF) > level : level === OFF;
  };
  const asksMore = (entry: Entry): boolean => {
    const isKnown = had.some((old) => keyOf(old) === keyOf(entry));
    const wasOff = removed.some((old) => keyOf(old) === keyOf(entry));
    // A new "warn" may lower what a preset had made an error.
    if (levelOf(entry) !== undefined) return levelOf(entry) === ERROR || (wasOff && levelOf(entry) === WARN);
    if (isLenient(entry) || entry.value.startsWith('!')) return false;
    // A first list of rules or files replaces the default one, and a longer list in a block widens an override.
    const grows = isKnown && entry.block === 0 && LISTS_RULES.test(nameOf(entry));
    return grows || ADDS_RULES.test(nameOf(entry)) || STRICT_FLAG.test(entry.value);
  };
  if (!removed.every(tightened)) return undefined;
  const rest = added.filter((entry) => !asksMore(entry));
  if (rest.length === 0) return 'stricter';
  return rest.every((entry) => isException(entry, { has, added }, isOwn)) ? 'exception' : undefined;
}

/** How much an entry asks for, if it is a severity or a switch whose sense is known. */
function levelOf(entry: Entry): number | undefined {
  const severity = SEVERITIES.findIndex((pattern) => pattern.test(entry.value));
  if (severity >= 0 && !isLenient(entry)) return severity;
  const isOn = /^(?:true|enable)$/i.test(entry.value);
  if (!isOn && !/^(?:false|disable)$/i.test(entry.value)) return undefined;
  // Strict words go first, for `warn_unused_ignores`.
  if (STRICT.test(nameOf(entry))) return isOn ? ERROR : OFF;
  return LENIENT.test(nameOf(entry)) ? (isOn ? OFF : ERROR) : undefined;
}

/** It ignores a new file, or stands under a new name, or in a block that selects nothing else. */
function isException(
  entry: Entry,
  { has, added }: { has: Entry[]; added: Entry[] },
  isOwn: (name: string) => boolean,
): boolean {
  const isOwnKey = (key: string): boolean =>
    /^mypy-|[./]/.test(key) &&
    key
      .replace(/^mypy-/, '')
      .split(',')
      .every(isOwn);
  if (entry.keys.slice(1).some(isOwnKey) || (isLenient(entry) && isOwn(entry.value))) return true;

  const block = has.filter((each) => each.block > 0 && each.block === entry.block);
  const selectors = block.filter((each) => SELECTOR.test(nameOf(each)));
  if (block.every((each) => added.includes(each)))
    return selectors.length > 0 && selectors.every(({ value }) => isOwn(value));
  // One more name in an old override. A first one would take the block's rules from all other files.
  return selectors.includes(entry) && isOwn(entry.value) && selectors.some((each) => !added.includes(each));
}

/** `entries` less one for each of `others` that says the same. Those of blocks that stayed whole go first. */
function less(entries: Entry[], others: Entry[]): Entry[] {
  const identity = (entry: Entry): string => `${keyOf(entry)}\0${entry.value}`;
  const blockOf = (all: Entry[], { block }: Entry): string =>
    all
      .filter((each) => each.block === block)
      .map(identity)
      .join('\n');
  const left = new Map<string, number>();
  for (const key of others.map(identity)) left.set(key, (left.get(key) ?? 0) + 1);
  const kept = new Set(others.filter(({ block }) => block > 0).map((entry) => blockOf(others, entry)));
  const stayed = new Set(entries.filter((entry) => entry.block > 0 && kept.has(blockOf(entries, entry))));
  return [...new Set([...stayed, ...entries])].filter((entry) => {
    const count = left.get(identity(entry)) ?? 0;
    left.set(identity(entry), count - 1);
    return count <= 0;
  });
}
