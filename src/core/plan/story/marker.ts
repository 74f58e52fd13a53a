import { t } from '@vscode/l10n';
import { oneLine } from '../../text/plain';
import { Fault } from '../../text/source';
import { type Field, fieldsOf, fold, isBlank, type Scalar, textOf, type Tree } from '../../text/tree';
import type { Literal } from '../syntax/syntax';

/** Where two markers disagree, the earlier key wins. */
export const FLAG_KEYS = ['passes', 'passed', 'complete', 'completed', 'done', 'tested'];
const STATUS_KEYS = ['status', 'state'];

/** Words for "open", each with the word for "done" that goes with it. */
const FLAG_WORDS = [
  ['false', 'true'],
  ['no', 'yes'],
  ['n', 'y'],
  ['off', 'on'],
  ['0', '1'],
] as const;
const STATUS_WORDS = [
  ['todo', 'done'],
  ['pending', 'completed'],
  ['open', 'closed'],
  ['incomplete', 'complete'],
  ['failing', 'passing'],
  ['failed', 'passed'],
  ['fail', 'pass'],
  ['notstarted', 'finished'],
  ['unresolved', 'resolved'],
  ['planned', 'implemented'],
  ['unverified', 'verified'],
  ['未着手', '完了'],
  ['未', '済'],
  ['未対応', '対応済み'],
] as const;
const PAIRS = [...FLAG_WORDS, ...STATUS_WORDS];
const MEANINGS = new Map<string, boolean>(
  PAIRS.flatMap(([open, done]) => [
    [open, false],
    [done, true],
  ]),
);

export interface Marker {
  /** The keys that lead to it, as the file spells them: `passes`, or `status` and `state`. */
  path: string[];
  node: Scalar;
  done: boolean;
}

/** How a file says "done" and "open". */
export interface MarkerStyle {
  path: string[];
  done?: Literal;
  open?: Literal;
}

// "✅ Done" and "In Progress" are words too.
const wordOf = (value: Scalar['value']): string => fold(String(value ?? '')).replace(/[^\p{L}\p{N}]/gu, '');

/** A story's done markers, the one that counts first. */
export function readMarkers(fields: Map<string, Field>): Marker[] {
  const markers: Marker[] = [];
  let unclear: Field | undefined;
  for (const key of FLAG_KEYS) {
    const field = fields.get(key);
    if (!field) continue;
    const node = field.value;
    const done =
      node.kind !== 'scalar' ? undefined : isBlank(node) ? false : MEANINGS.get(wordOf(node.value));
    if (node.kind === 'scalar' && done !== undefined) markers.push({ path: [field.key], node, done });
    else unclear ??= field;
  }
  for (const key of STATUS_KEYS) {
    const field = fields.get(key);
    if (!field) continue;
    const inner = fieldsOf(field.value).get('state');
    const node: Tree = (inner ?? field).value;
    const path = inner ? [field.key, inner.key] : [field.key];
    if (node.kind === 'scalar') markers.push({ path, node, done: MEANINGS.get(wordOf(node.value)) ?? false });
  }
  // Beside a status, "completed" may well be a date.
  if (unclear && (markers.length === 0 || fold(unclear.key) === 'passes')) {
    throw new Fault(
      t`Expected true or false for "${unclear.key}", but found "${oneLine(textOf(unclear.value), 40)}".`,
      t`Write false for a story that is still open.`,
      unclear.value.start,
    );
  }
  const saysSomething = markers.filter(
    ({ node, path }) => !isBlank(node) || fold(path[0] ?? '') === 'passes',
  );
  return saysSomething.length > 0 ? saysSomething : markers;
}

/** A warning for the stories whose markers disagree. */
export function disputedMarkers(stories: readonly { story: { id: string }; markers: Marker[] }[]): string[] {
  const disputed = stories.filter(({ markers }) => markers.some(({ done }) => done !== markers[0]?.done));
  const [ids, key] = [disputed.map(({ story }) => story.id), disputed[0]?.markers[0]?.path.join('.')];
  return key ? [t`The done markers disagree in ${oneLine(ids.join(', '), 100)}. "${key}" counts.`] : [];
}

/** The vocabulary of each kind of marker in a file, in the order of first use. */
export function markerStyles(stories: readonly Tree[]): MarkerStyle[] {
  const styles = new Map<string, MarkerStyle>();
  for (const { path, node, done } of stories.flatMap((story) => readMarkers(fieldsOf(story))[0] ?? [])) {
    const style = styles.get(path.join()) ?? { path };
    styles.set(path.join(), style);
    const side = done ? 'done' : 'open';
    // "in_progress" and "blocked" are open, but no word for a story that nobody has begun.
    if (style[side] === undefined && MEANINGS.has(wordOf(node.value))) style[side] = node.value ?? undefined;
  }
  return [...styles.values()];
}

/** What to write for `done` in place of `old`: the file's own word, else one of the same type and letter case. */
export function markerValue(style: MarkerStyle, done: boolean, old?: Scalar['value']): Literal {
  if (typeof old === 'boolean') return done;
  if (typeof old === 'number') return Number(done);
  const isFlag = FLAG_WORDS.some((pair) => pair.some((word) => word === wordOf(old ?? null)));
  const own = done ? style.done : style.open;
  if (own !== undefined && !isFlag) return own;

  const sample = old === '' || old === null || old === undefined ? (style.done ?? style.open) : old;
  if (typeof sample === 'number') return Number(done);
  if (typeof sample === 'boolean') return done;
  if (sample === undefined)
    return FLAG_KEYS.includes(fold(style.path[0] ?? '')) ? done : done ? 'done' : 'todo';

  const known = PAIRS.find((pair) => pair.some((word) => word === wordOf(sample)));
  // "pending" and "open" go with "done" in most tools that write them.
  const isCommon = done && ['pending', 'open', 'notstarted', 'planned'].includes(wordOf(sample));
  const pair =
    (isCommon ? undefined : known) ?? (/[ぁ-龠]/.test(sample) ? ['未着手', '完了'] : STATUS_WORDS[0]);
  return inCaseOf(sample, done ? pair[1] : pair[0]);
}

export function inCaseOf(sample: string, word: string): string {
  if (sample === sample.toLowerCase()) return word;
  return sample === sample.toUpperCase() ? word.toUpperCase() : word.charAt(0).toUpperCase() + word.slice(1);
}

export function hasMarker(node: Tree): boolean {
  return [...fieldsOf(node).keys()].some((key) => FLAG_KEYS.includes(key) || STATUS_KEYS.includes(key));
}
