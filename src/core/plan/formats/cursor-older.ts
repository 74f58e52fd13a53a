import { type Box, type Outline, textAround } from '../syntax/outline';
import { splitExtras } from '../syntax/story-lines';
import { appendBoxes, setBoxes, textUnder } from './boxes';
import type { Entry, Reading } from './format';

/** Cursor's plans once began with a comment of two UUIDs. */
export const OLDER_FORM = /^\s*<!--(?: [\da-f-]{36}){2} -->/i;

/** The stories are the boxes under the last "To-dos", where the same list may stand many times. */
export function readOlderForm(outline: Outline): Reading {
  const { text } = outline;
  const heading = outline.headings.findLast((each) => /^to-?dos$/i.test(each.text));
  const boxes = outline.boxes.filter((box) => heading && box.heading === heading && !box.parent);
  const byText = new Map<string, [Box, ...Box[]]>();
  for (const box of boxes) {
    const copies = byText.get(box.text.trim());
    if (copies) copies.push(box);
    else byText.set(box.text.trim(), [box]);
  }
  const entries = [...byText.values()].map((copies): Entry => {
    const [box] = copies;
    const { text: title, extras } = splitExtras(box.text, box.start);
    return {
      start: box.start,
      end: box.end,
      title,
      description: textUnder(text, box),
      done: copies.some(({ ticked }) => ticked),
      extras,
      boxes: copies,
      mark: (done) => setBoxes(copies, done),
    };
  });
  return {
    entries,
    description: textAround(
      text,
      { start: OLDER_FORM.exec(text)?.[0].length ?? 0, end: heading?.start ?? 0 },
      [],
    ),
    append: (stories) =>
      appendBoxes(
        text,
        boxes.at(-1),
        stories.map((story) => ({ ...story, dependsOn: undefined })),
        () => '',
      ),
  };
}
