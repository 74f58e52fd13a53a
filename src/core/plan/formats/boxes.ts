import { groupBy } from '../../text/group';
import type { Span, Splice } from '../../text/source';
import { type Box, chainOf, type Heading, type Outline, textAround } from '../syntax/outline';
import { leadAt, splitExtras, type StoryData, storyItem } from '../syntax/story-lines';
import type { Entry } from './format';

// What the formats share in which a box is a story.

export const setBoxes = (boxes: readonly Box[], done: boolean, tick = 'x'): Splice[] =>
  boxes.filter(({ ticked }) => ticked !== done).map(({ mark }) => ({ ...mark, text: done ? tick : ' ' }));

/** What is written under a box, without the stories among it, and moved to the margin. */
export function textUnder(text: string, box: Box, stories: readonly Span[] = []): string {
  const lines = textAround(text, { start: box.lineEnd, end: box.end }, stories);
  const margin = /^\s*/.exec(lines)?.[0] ?? '';
  return lines
    .split('\n')
    .map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line))
    .join('\n');
}

/** A box as a story that its whole line names. `parts` are the stories among what is under it. */
export function boxEntry(
  text: string,
  box: Box,
  parts: readonly Box[] = [],
): Entry & { description: string } {
  const { start, end, ticked } = box;
  const { text: title, extras } = splitExtras(box.text, start);
  const mark = (done: boolean): Splice[] => setBoxes([box], done);
  return {
    start,
    end,
    title,
    description: textUnder(text, box, parts),
    done: ticked,
    extras,
    boxes: [box],
    mark,
  };
}

/** Tells of each story where it stands: its headings, and the prose of the outermost below the title. */
export function sectionsOf({ text, headings }: Outline, stories: readonly Box[]): (box: Box) => string {
  const outermost = (heading: Heading | undefined): Heading | undefined =>
    chainOf(heading).find(({ level }) => level > 1) ?? heading;
  const holes = groupBy(stories, ({ heading }) => outermost(heading));
  const tops = headings.filter((heading) => outermost(heading) === heading);
  const prose = new Map<Heading | undefined, string>();
  for (const [index, top] of tops.entries()) {
    const end = tops[index + 1]?.start ?? text.length;
    prose.set(top, textAround(text, { start: top.start, end }, holes.get(top)));
  }
  return ({ heading }) => {
    const titles = chainOf(heading).map((each) => each.text);
    return heading ? `Under: ${titles.join(' > ')}\n\n${prose.get(outermost(heading)) ?? ''}` : '';
  };
}

/** New stories as boxes beside `last`. `label` is what the tool writes before a title. */
export function appendBoxes(
  text: string,
  last: Box | undefined,
  stories: readonly StoryData[],
  label: (id: string) => string,
): Splice[] {
  const [lead, end] = last ? [leadAt(text, last.start), last.end] : ['-', text.length];
  const items = stories.map(({ id = '', ...story }) => `\n${storyItem(story, lead, label(id), '- ')}`);
  return [{ start: end, end, text: items.join('') }];
}
