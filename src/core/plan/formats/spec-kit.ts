import { type Box, chainOf, type Outline } from '../syntax/outline';
import { appendBoxes, boxEntry, sectionsOf, setBoxes } from './boxes';
import type { Entry, PlanText, Reading } from './format';

const ID = String.raw`T\d+(?:\.\d+)*(?:-?[A-Za-z]\b)?`;
/** `T007 [P] [US1] Title`, with the id perhaps in bold or in brackets. */
const TASK = new RegExp(String.raw`^[*\[]*(${ID})\b[*\]:：.]*((?:\s*\[(?:P|US\d+[a-z]?)\])*)\s*(.*)$`, 's');
const TESTS_FIRST = /^[^a-zぁ-龠]*(?:tests?\b|テスト)|\btests? (?:for|first)\b|\bTDD\b|のテスト/i;

export function readSpecKit({ file, text }: PlanText, outline: Outline): Reading | undefined {
  const boxes = outline.boxes.filter((box) => TASK.test(box.text));
  if (boxes.length === 0 || !/tasks[^/]*$/i.test(file)) return undefined;
  const sectionOf = sectionsOf(outline, boxes);
  const tick = text[boxes.find(({ ticked }) => ticked)?.mark.start ?? -1] === 'x' ? 'x' : 'X';

  // Neighbours with [P] share a stage, unless a heading or a dependency stands between them.
  let [stage, together] = [0, new Set<string>()];
  const entries = boxes.map((box, index): Entry => {
    const subtasks = box.children.filter((child) => TASK.test(child.text));
    const entry = boxEntry(text, box, subtasks);
    const [, id = '', tags = '', rest = ''] = TASK.exec(entry.title) ?? [];
    const dependsOn = /\bdepends\son\b([^)]*)/i.exec(rest)?.[1]?.match(new RegExp(ID, 'g')) ?? [];
    const isParallel = tags.includes('[P]');
    const follows = box.heading !== boxes[index - 1]?.heading || dependsOn.some((each) => together.has(each));
    if (!isParallel || follows || together.size === 0) [stage, together] = [stage + 1, new Set()];
    if (isParallel) together.add(id);

    const served = tags.match(/US\w+/g)?.map((story) => `It serves ${story}, a user story of spec.md.`) ?? [];
    return {
      ...entry,
      id,
      title: rest.trim() || id,
      description: [entry.description, ...served].join('\n'),
      section: sectionOf(box),
      dependsOn,
      stage,
      kind: isTest(box) ? 'tests' : undefined,
      mark: (done) => setBoxes([box], done, tick),
    };
  });
  return { entries, parallel: true, append: (stories) => appendBoxes(text, boxes.at(-1), stories) };
}

const isTest = ({ heading }: Box): boolean =>
  chainOf(heading).some(({ level, text }) => level > 1 && TESTS_FIRST.test(text));
