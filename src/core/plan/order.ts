import { lineEnd } from '../text/decode';
import type { Splice } from '../text/source';
import { openDocument, type PlanDocument } from './document';
import { inOrder } from './pick';
import type { Plan, Story } from './plan';
import { planOf } from './recent';
import { isWord, priorityLike } from './story/priority';
import type { Written } from './story/read';
import { sampleOf } from './story/write';
import { markdown } from './syntax/markdown';
import type { Literal } from './syntax/syntax';

/** The ids of all stories in pick order, with `ids` rearranged among their own places. */
export function wantedOrder(stories: readonly Story[], ids: readonly string[]): string[] {
  const known = new Set(stories.map(({ id }) => id));
  const named = new Set(ids.filter((id) => known.has(id)));
  const next = [...named].reverse();
  return inOrder(stories).map(({ id }) => (named.has(id) ? (next.pop() ?? id) : id));
}

/** Changes numbers where the plan has them. Else the stories move in the file, taking their neighbour's word. */
export function moveStories(document: PlanDocument, ids: readonly string[]): Plan {
  const wanted = arrange(document, ids);
  const settled = settledAmong(document, wanted);
  const apply = ({ source }: PlanDocument, splices: Splice[]): PlanDocument =>
    openDocument(source.file, source.splice(splices).bytes);
  if (document.syntax === markdown) return planOf(apply(document, moveLines(document, wanted, settled)));

  const sample = sampleOf(document.written, 'priority');
  const hasWords = wanted.every(
    ({ parts }) => parts.priority?.value.kind === 'scalar' && isWord(parts.priority.value.value),
  );
  if (document.lists.length > 1 || document.linked || (sample !== undefined && !hasWords)) {
    return planOf(apply(document, renumber(document, wanted, settled)));
  }
  const reworded = hasWords ? apply(document, borrowWords(document, wanted, settled)) : document;
  return planOf(apply(reworded, swapTies(reworded, arrange(reworded, ids))));
}

function arrange({ written }: PlanDocument, ids: readonly string[]): Written[] {
  const byId = new Map(written.map((each) => [each.story.id, each]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

/** The most stories that are in the right order already: a longest increasing subsequence. */
function settledAmong({ written }: PlanDocument, wanted: readonly Written[]): Set<Written> {
  interface Link {
    each: Written;
    rank: number;
    previous: Link | undefined;
  }
  const ranks = new Map(inOrder(written.map(({ story }) => story)).map((story, rank) => [story, rank]));
  const tails: Link[] = [];
  for (const each of wanted) {
    const rank = ranks.get(each.story) ?? 0;
    const length = tails.findLastIndex((tail) => tail.rank < rank) + 1;
    tails[length] = { each, rank, previous: tails[length - 1] };
  }
  const settled = new Set<Written>();
  for (let link = tails.at(-1); link; link = link.previous) settled.add(link.each);
  return settled;
}

function setPriority({ source, syntax }: PlanDocument, { node, parts }: Written, value: Literal): Splice {
  return parts.priority && parts.priority.start >= node.start
    ? syntax.replace(source.text, parts.priority.value, value)
    : syntax.addField(source.text, node, 'priority', value);
}

function renumber(
  document: PlanDocument,
  wanted: readonly Written[],
  settled: ReadonlySet<Written>,
): Splice[] {
  const sample = sampleOf(document.written, 'priority');
  // Stories without a priority come last, in file order: a tail of those needs no numbers.
  const last = wanted.findLastIndex(
    ({ story, node }, index) =>
      story.priority !== Infinity || node.start > (wanted[index + 1]?.node.start ?? Infinity),
  );
  const lowest = inOrder(wanted.map(({ story }) => story))[0]?.priority ?? Infinity;
  let previous = { priority: Number.isFinite(lowest) ? Math.max(0, lowest - 1) : 1, start: -1 };
  return wanted.slice(0, last + 1).flatMap((each) => {
    const { story, node } = each;
    const least = previous.priority + (node.start > previous.start ? 0 : 1);
    const stays = settled.has(each) && story.priority >= least && Number.isFinite(story.priority);
    previous = { priority: stays ? story.priority : least, start: node.start };
    if (previous.priority === story.priority) return [];
    return setPriority(document, each, isWord(sample) ? least : priorityLike(sample, least));
  });
}

function borrowWords(
  document: PlanDocument,
  wanted: readonly Written[],
  settled: ReadonlySet<Written>,
): Splice[] {
  let neighbour = wanted.find((each) => settled.has(each));
  return wanted.flatMap((each) => {
    if (settled.has(each)) neighbour = each;
    if (!neighbour || neighbour.story.priority === each.story.priority) return [];
    return setPriority(document, each, sampleOf([neighbour], 'priority') ?? '');
  });
}

/** Stories of one priority trade places in the file. */
function swapTies({ source, written }: PlanDocument, wanted: readonly Written[]): Splice[] {
  const byStory = new Map(written.map(({ story, node }) => [story, node]));
  return inOrder([...byStory.keys()]).flatMap((story, index) => {
    const [place, node] = [byStory.get(story), wanted[index]?.node];
    if (!place || !node || place === node) return [];
    return { start: place.start, end: place.end, text: source.text.slice(node.start, node.end) };
  });
}

/** Only the moved stories change places, so that the others stay under their headings. */
function moveLines(
  { source: { text } }: PlanDocument,
  wanted: readonly Written[],
  settled: ReadonlySet<Written>,
): Splice[] {
  const first = wanted.find((each) => settled.has(each))?.node;
  const splices: Splice[] = [];
  let previous: Written['node'] | undefined;
  for (const each of wanted) {
    const { start, end } = each.node;
    if (settled.has(each)) previous = each.node;
    const anchor = previous ?? first;
    if (!anchor || anchor === each.node) continue;
    const [from = '', to = ''] = [start, anchor.start].map((offset) => /^\s*/.exec(text.slice(offset))?.[0]);
    const lines = text.slice(start, end).split(/\r\n?|\n/);
    const block = lines
      .map((line) => (line && line.startsWith(from) ? to + line.slice(from.length) : line))
      .join('\n');
    const at = previous ? anchor.end : anchor.start;
    splices.push({ start: at, end: at, text: previous ? `\n${block}` : `${block}\n` });
    // It leaves with the line end on the side away from the first settled story, which no other splice touches.
    const isAbove = start < (first?.start ?? 0);
    const before = text.startsWith('\r\n', start - 2) ? 2 : 1;
    splices.push(
      isAbove
        ? { start, end: end + lineEnd(text.slice(end)).length, text: '' }
        : { start: start - before, end, text: '' },
    );
  }
  return splices;
}
