import { lineEnd } from '../text/decode';
import type { Span, Splice } from '../text/source';
import { openDocument, type PlanDocument } from './document';
import { inOrder } from './pick';
import { isWord, priorityLike } from './story/priority';
import type { Written } from './story/read';
import { sampleOf } from './story/write';
import type { Literal } from './syntax/syntax';

/**
 * Makes `ids` the order of picking, in which story `id` has taken the place of `onto`. It changes numbers where the plan
 * has them. Else the story moves in the file, and takes its new neighbour's word.
 */
export function withStoryMoved(
  document: PlanDocument,
  ids: string[],
  id: string,
  onto: string,
): PlanDocument {
  const { source, data } = document;
  const [wanted, [moved, target]] = [arrange(document, ids), arrange(document, [id, onto])];
  if (!moved || !target) return document;
  if (!data) return edited(document, moveLines(source.text, moved.node, target.node));

  const setPriority = ({ node, parts }: Written, value: Literal): Splice =>
    parts.priority && parts.priority.start >= node.start
      ? data.syntax.replace(source.text, parts.priority.value, value)
      : data.syntax.addField(source.text, node, 'priority', value);
  const priorities = wanted.map(({ node }) => sampleOf([node], 'priority'));
  const sample = priorities.find((priority) => priority !== undefined);
  if (data.lists.length > 1 || data.linked || (sample !== undefined && !priorities.every(isWord))) {
    const like = isWord(sample) ? undefined : sample;
    const changes = renumber(wanted, moved).map(([each, to]) => setPriority(each, priorityLike(like, to)));
    return edited(document, changes);
  }
  const word = priorities[wanted.indexOf(target)];
  const reworded = word ? edited(document, [setPriority(moved, word)]) : document;
  return edited(reworded, swapTies(reworded, arrange(reworded, ids)));
}

const edited = ({ source }: PlanDocument, splices: Splice[]): PlanDocument =>
  openDocument(source.file, source.splice(splices).bytes);

function arrange({ written }: PlanDocument, ids: readonly string[]): Written[] {
  const byId = new Map(written.map((each) => [each.story.id, each]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

/** The stories that need a new number to follow the one before them, each with the least that does. */
function renumber(wanted: readonly Written[], moved: Written): [Written, number][] {
  // Stories without a priority come last, in file order: a tail of those needs no numbers.
  const last = wanted.findLastIndex(
    ({ story, node }, index) =>
      story.priority !== Infinity || node.start > (wanted[index + 1]?.node.start ?? Infinity),
  );
  const lowest = inOrder(wanted.map(({ story }) => story))[0]?.priority ?? Infinity;
  let previous = { priority: Number.isFinite(lowest) ? Math.max(0, lowest - 1) : 1, start: -1 };
  return wanted.slice(0, last + 1).flatMap((each): [Written, number][] => {
    const { story, node } = each;
    const least = previous.priority + (node.start > previous.start ? 0 : 1);
    const stays = each !== moved && story.priority >= least && Number.isFinite(story.priority);
    previous = { priority: stays ? story.priority : least, start: node.start };
    return previous.priority === story.priority ? [] : [[each, least]];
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

/** Only the moved story changes its place, so that the others stay under their headings. */
function moveLines(text: string, { start, end }: Span, target: Span): Splice[] {
  const [from = '', to = ''] = [start, target.start].map((offset) => /^\s*/.exec(text.slice(offset))?.[0]);
  const block = text
    .slice(start, end)
    .split(/\r\n?|\n/)
    .map((line) => (line && line.startsWith(from) ? to + line.slice(from.length) : line))
    .join('\n');
  // It leaves with the line end on the side of the target, where there is sure to be one.
  return start < target.start
    ? [
        { start, end: end + lineEnd(text.slice(end)).length, text: '' },
        { start: target.end, end: target.end, text: `\n${block}` },
      ]
    : [
        { start: target.start, end: target.start, text: `${block}\n` },
        { start: start - (text.startsWith('\r\n', start - 2) ? 2 : 1), end, text: '' },
      ];
}
