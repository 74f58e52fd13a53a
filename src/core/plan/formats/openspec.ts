import { nestedIn, type Outline } from '../syntax/outline';
import { splitExtras } from '../syntax/story-lines';
import { appendBoxes, sectionsOf, setBoxes, textUnder } from './boxes';
import type { Entry, PlanText, Reading } from './format';

const NUMBERED = /^(?:\*\*)?(\d+[a-z]?(?:\.\d+[a-z]?)+|\d+(?=\.))\.?(?:\*\*)?\s+(\S.*)$/s;

export function readOpenSpec({ file, text }: PlanText, outline: Outline): Reading | undefined {
  const boxes = outline.boxes.filter(({ parent }) => !parent);
  if (boxes.length === 0 || !/(?:^|\/)openspec\/changes\/.+\/tasks\.md$/i.test(file)) return undefined;
  const sectionOf = sectionsOf(outline, boxes);
  const entries = boxes.map((box): Entry => {
    const { text: line, extras } = splitExtras(box.text, box.start);
    const [, id, title = line] = NUMBERED.exec(line) ?? [];
    // The tool counts the nested boxes as tasks too.
    const all = [box, ...nestedIn(box)];
    return {
      start: box.start,
      end: box.end,
      id,
      title,
      description: textUnder(text, box),
      section: sectionOf(box),
      done: all.every(({ ticked }) => ticked),
      extras,
      boxes: [box],
      mark: (done) => setBoxes(all, done),
    };
  });
  return { entries, append: (stories) => appendBoxes(text, boxes.at(-1), stories, (id) => `${id} `) };
}
