import { nestedIn, type Outline } from '../syntax/outline';
import { appendBoxes, boxEntry, sectionsOf, setBoxes } from './boxes';
import type { Entry, PlanText, Reading } from './format';

const NUMBERED = /^(?:\*\*)?(\d+[a-z]?(?:\.\d+[a-z]?)+|\d+(?=\.))\.?(?:\*\*)?\s+(\S.*)$/s;

export function readOpenSpec({ file, text }: PlanText, outline: Outline): Reading | undefined {
  const boxes = outline.boxes.filter(({ parent }) => !parent);
  if (boxes.length === 0 || !/(?:^|\/)openspec\/changes\/.+\/tasks\.md$/i.test(file)) return undefined;
  const sectionOf = sectionsOf(outline, boxes);
  const entries = boxes.map((box): Entry => {
    const entry = boxEntry(text, box);
    const [, id, title = entry.title] = NUMBERED.exec(entry.title) ?? [];
    // The tool counts the nested boxes as tasks too.
    const all = [box, ...nestedIn(box)];
    const done = all.every(({ ticked }) => ticked);
    return { ...entry, id, title, section: sectionOf(box), done, mark: (to) => setBoxes(all, to) };
  });
  return { entries, append: (stories) => appendBoxes(text, boxes.at(-1), stories) };
}
