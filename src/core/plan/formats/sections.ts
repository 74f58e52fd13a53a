import type { Span, Splice } from '../../text/source';
import type { NewStory } from '../plan';
import { type Box, type Heading, type Outline, textAround } from '../syntax/outline';
import { splitExtras, storyLines } from '../syntax/story-lines';
import { setBoxes } from './boxes';
import type { Entry } from './format';

// What the formats share in which a heading is a story.

export interface Section extends Span {
  heading: Heading;
  boxes: Box[];
  /** All that stands under the heading. */
  body: string;
}

/** The section under each heading that `isStory` accepts. It runs until `ends` accepts a later heading. */
export function storySections(
  { text, headings, boxes }: Outline,
  isStory: (heading: Heading) => boolean,
  ends: (story: Heading, later: Heading) => boolean,
): Section[] {
  const sections: Section[] = [];
  const owners = new Map<Heading | undefined, Section>();
  let open: Section | undefined;
  for (const [index, heading] of headings.entries()) {
    if (isStory(heading))
      sections.push((open = { start: heading.start, end: 0, heading, boxes: [], body: '' }));
    else if (open && ends(open.heading, heading)) open = undefined;
    if (!open) continue;
    open.end = headings[index + 1]?.start ?? text.length;
    owners.set(heading, open);
  }
  for (const box of boxes) owners.get(box.heading)?.boxes.push(box);
  for (const section of sections) {
    section.end = section.start + text.slice(section.start, section.end).trimEnd().length;
    section.body = textAround(text, { start: section.heading.end, end: section.end });
  }
  return sections;
}

/** A section as a story that its whole heading names. It is done once all its boxes are. */
export function sectionEntry(section: Section): Entry & { title: string } {
  const { heading, boxes, body } = section;
  return {
    ...splitExtras(heading.text, section),
    description: body,
    section: heading.parent && `Under: ${heading.parent.text}`,
    done: boxes.length > 0 && boxes.every(({ ticked }) => ticked),
    boxes,
    mark: (done) => (boxes.length > 0 ? setBoxes(boxes, done) : [below(heading, '- [x] Done')]),
  };
}

/** Adds a line right below a story's heading. */
export const below = ({ end }: Heading, line: string): Splice => ({ start: end, end, text: `\n${line}` });

/** New stories as sections after the last. `label` is what the tool writes before a title. */
export function appendSections(
  sections: readonly Section[],
  stories: readonly NewStory[],
  label: (id: string) => string,
): Splice[] {
  return sections.slice(-1).flatMap(({ end, heading }) =>
    stories.map((story) => {
      const { head, details, criteria } = storyLines(story);
      const blocks = [
        `${'#'.repeat(heading.level)} ${label(story.id)}${head}`,
        details.join('\n'),
        (criteria.length > 0 ? criteria : ['Done']).map((step) => `- [ ] ${step}`).join('\n'),
      ];
      return { start: end, end, text: `\n\n${blocks.filter(Boolean).join('\n\n')}` };
    }),
  );
}
