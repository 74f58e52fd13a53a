import type { Span } from '../../text/source';
import { type Outline, textAround } from '../syntax/outline';
import { setBoxes } from './boxes';
import type { Entry, PlanText, Reading } from './format';
import { appendSections, below, type Section, sectionEntry, storySections } from './sections';

const STORY = /^([A-Za-z]+-\d+):\s+(.+)$/s;
const DONE = /^(?:done|completed?|passed)$/i;
const STARTED = /^(?:in[- ]progress|started)$/i;

export function readChief({ file, text, isInPlace }: PlanText, outline: Outline): Reading | undefined {
  const sections = storySections(
    outline,
    ({ level, text: title }) => (level === 3 || level === 4) && STORY.test(title),
    (_, { level }) => level <= 3,
  );
  const valuesIn = labelledLines(outline);
  const statuses = sections.map((section) => valuesIn(section, 'Status'));
  // Elsewhere, headings such as "FR-1: …" are more often requirements than stories.
  const isChiefs = isInPlace || (/prd[^/]*$/i.test(file) && statuses.some((lines) => lines.length > 0));
  if (sections.length === 0 || !isChiefs) return undefined;

  let highest = 0;
  const entries = sections.map((section, index): Entry => {
    const { heading, boxes } = section;
    const entry = sectionEntry(section);
    const [, id, title = entry.title] = STORY.exec(entry.title) ?? [];
    const lines = statuses[index] ?? [];
    const status = lines.at(-1)?.value ?? '';
    const given = parseFloat(valuesIn(section, 'Priority').at(-1)?.value ?? '');
    const priority = given > 0 ? given : highest + 1;
    highest = Math.max(highest, priority);
    return {
      ...entry,
      id,
      title,
      criteria: boxes.map((box) => box.text),
      done: DONE.test(status),
      priority: STARTED.test(status) ? 0 : priority,
      mark: (done) => [
        ...lines.map((each) => ({ start: each.start, end: each.end, text: done ? ' done' : ' todo' })),
        ...(lines.length === 0 ? [below(heading, '**Status:** done')] : []),
        ...setBoxes(boxes, done),
      ],
    };
  });
  return {
    entries,
    description: textAround(text, { start: 0, end: text.length }, sections),
    append: (stories) => appendSections(sections, stories, (id) => `${id}: `),
  };
}

/** Finds what follows `**Label:**` on the lines of a section. */
function labelledLines({
  text,
  lines,
}: Outline): (section: Section, label: string) => (Span & { value: string })[] {
  const starts = new Set(lines.map(({ start }) => start));
  return ({ start, end }, label) =>
    Array.from(text.slice(start, end).matchAll(new RegExp(String.raw`^([ \t]*\*\*${label}:\*\*)(.*)`, 'gm')))
      .filter(({ index }) => starts.has(start + index))
      .map(({ index, 1: lead = '', 2: rest = '' }) => {
        const at = start + index + lead.length;
        return { start: at, end: at + rest.trimEnd().length, value: rest.trim() };
      });
}
