import { groupBy } from '../../text/group';
import type { Span, Splice } from '../../text/source';
import type { NewStory } from '../plan';
import { type Box, chainOf, type Heading, type Outline, textAround } from '../syntax/outline';
import { leadAt, splitExtras, storyItem } from '../syntax/story-lines';
import type { Entry } from './format';

// What the formats share in which a box is a story.

/** A heading over boxes that a person ticks. */
export const FOR_A_PERSON =
  /^[^a-zぁ-龠]*(?:(?:success|acceptance|exit|completion) criteria|definition of done|manual (?:test|verif|check|qa)|post-completion|完了条件|成功基準|受け?入れ?(?:基準|条件))/i;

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
export function boxEntry(text: string, box: Box, parts: readonly Box[] = []): Entry & { title: string } {
  return {
    ...splitExtras(box.text, box),
    description: textUnder(text, box, parts),
    done: box.ticked,
    boxes: [box],
    mark: (done) => setBoxes([box], done),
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

/** Writes a story as a tool does that puts its id before its title. */
const numberedItem = (story: NewStory, lead: string): string => storyItem(story, lead, `${story.id} `, '- ');

/** New stories as boxes beside `last`. */
export function appendBoxes(
  text: string,
  last: Box | undefined,
  stories: readonly NewStory[],
  write = numberedItem,
): Splice[] {
  const { start = 0, end = 0 } = last ?? {};
  return stories.map((story) => ({ start: end, end, text: `\n${write(story, leadAt(text, start))}` }));
}
