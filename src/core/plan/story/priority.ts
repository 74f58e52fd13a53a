import { t } from '@vscode/l10n';
import { nfkc } from '../../text/normalize';
import { oneLine } from '../../text/plain';
import { Fault } from '../../text/source';
import { isBlank, type Scalar, textOf, type Tree } from '../../text/tree';
import { inCaseOf } from './marker';
import type { Literal } from '../syntax/syntax';

/** Scales of words, each from rank 0 to rank 3. */
const SCALES = [
  ['critical', 'high', 'medium', 'low'],
  ['blocker', 'major', 'normal', 'minor'],
  ['urgent', 'must', 'should', 'could'],
  ['highest', 'important', 'med', 'optional'],
  ['緊急', '高', '中', '低'],
];
const RANKS = new Map<string, number>([
  ...SCALES.flatMap((scale) => scale.map((word, rank) => [word, rank] as const)),
  ...['lowest', 'trivial', 'nice', 'wont', 'won'].map((word) => [word, 4] as const),
  ['最優先', 0],
]);

const firstWord = (text: string): string => /\p{L}+/u.exec(text.toLowerCase())?.[0] ?? '';

/** Lower goes first: a number, `"2"`, `P1`, or a word such as `high`. */
export function readPriority(node: Tree | undefined): number {
  if (!node || isBlank(node) || /^(?:none|n\/a|tbd|-|なし)$/i.test(textOf(node))) return Infinity;
  if (node.kind === 'scalar' && typeof node.value === 'number' && !Number.isNaN(node.value))
    return node.value;
  const text = nfkc(textOf(node));
  const digits = /^(?:p-?)?([+-]?\d+(?:\.\d+)?)(?:$|\s*[-:(]?\s*\p{L})/iu.exec(text)?.[1];
  const rank = digits === undefined ? RANKS.get(firstWord(text)) : Number(digits);
  if (rank !== undefined) return rank;
  throw new Fault(
    t`Expected a number or a word such as "high" for the priority, but found "${oneLine(text, 40)}".`,
    t`Write a number. The lowest goes first.`,
    node.start,
  );
}

export function isWord(priority: Scalar['value'] | undefined): priority is string {
  return typeof priority === 'string' && RANKS.has(firstWord(priority));
}

/** A priority written like `sample`. A scale of words ends at its last word. */
export function priorityLike(sample: Scalar['value'] | undefined, priority: number): Literal {
  if (typeof sample !== 'string' || sample.trim() === '') return priority;
  if (!isWord(sample)) return (/^p/i.exec(sample)?.[0] ?? '') + String(priority);
  const scale = SCALES.find((words) => words.includes(firstWord(sample))) ?? SCALES[0];
  return inCaseOf(sample, scale?.[Math.min(3, Math.max(0, Math.round(priority)))] ?? '');
}
