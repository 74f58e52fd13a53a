import { groupBy } from '../../text/group';
import { valueAt } from '../../text/tree';
import { derivedId } from '../ids';
import type { NewStory } from '../plan';
import { type Box, chainOf, nestedIn, type Outline, textAround } from '../syntax/outline';
import { storyItem } from '../syntax/story-lines';
import { appendBoxes, boxEntry, FOR_A_PERSON, sectionsOf } from './boxes';
import type { Entry, Reading } from './format';
import { companionsOf, formatAt } from './recognise';

/** `US-001: Title`, `**US-001** Title` or `[US-001] Title`. */
const LABEL = /^(?:\*\*|\[)?([A-Za-z]+-\d+[a-z]?(?:\.\d+)*)(?::\*\*|(?:\*\*|\]):?|[:：])\s*(\S.*)$/s;

const TASKS = /^[^a-zぁ-龠]*(?:(?:implementation )?tasks|to-?dos?|タスク(?:一覧)?)[^a-zぁ-龠]*$/i;

/** Each outermost box is a story, unless the tasks have a heading and it stands under one for a person. */
export function readChecklist(file: string, outline: Outline): Reading {
  const isUnder = (title: RegExp, { heading }: Box): boolean =>
    chainOf(heading).some((each) => title.test(each.text));
  const outermost = outline.boxes.filter(({ parent }) => !parent);
  const tasks = outermost.filter((box) => !isUnder(FOR_A_PERSON, box));
  const boxes = tasks.some((box) => isUnder(TASKS, box)) ? tasks : outermost;

  // In a tool's place it has headings and companions all the same.
  const [sectionOf, files] = [formatAt(file) && sectionsOf(outline, boxes), companionsOf(file)];
  const entryOf = checklistEntries(outline, boxes);
  return {
    entries: boxes.map((box) => ({
      ...entryOf(box),
      background: sectionOf && { section: sectionOf(box), plan: '', files },
    })),
    append: (stories) => appendBoxes(outline.text, boxes.at(-1), stories, checklistItem),
  };
}

/** Reads one of `boxes`. Its label is its id, if no other has that. */
export function checklistEntries({ text }: Outline, boxes: readonly Box[]): (box: Box) => Entry {
  const uses = groupBy(boxes, (box) => LABEL.exec(box.text)?.[1]);
  return (box) => {
    const [entry, nested] = [boxEntry(text, box), nestedIn(box)];
    const [, id, title] = LABEL.exec(entry.title) ?? [];
    const holes = nested.map(({ start, lineEnd }) => ({ start, end: lineEnd }));
    return {
      ...entry,
      ...(id && uses.get(id)?.length === 1 && !valueAt(entry.node, 'id') && { id, title }),
      description: textAround(text, { start: box.lineEnd, end: box.end }, holes)
        .split('\n')
        .flatMap((line) => line.trim() || [])
        .join('\n'),
      criteria: nested.map((each) => each.text),
    };
  };
}

export function checklistItem(story: NewStory, lead: string): string {
  const isLabel = LABEL.exec(`${story.id}: title`)?.[1] === story.id;
  const id = story.id === derivedId(story.title) ? undefined : story.id;
  return storyItem(story, lead, isLabel && id ? `${id}: ` : '', '- [ ] ', isLabel ? undefined : id);
}
