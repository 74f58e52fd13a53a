import { type Heading, type Outline, textAround } from '../syntax/outline';
import { FOR_A_PERSON } from './boxes';
import type { Entry, PlanText, Reading } from './format';
import { appendSections, sectionEntry, storySections } from './sections';

/** `Task 2.5: Title`, where the colon may be a dash or missing, `Iteration 2: Title`, or `US-002: Title`. */
const TASK =
  /^[^\wぁ-龠]*(?:(?:Task\s+|タスク\s*|Iteration\s+(?=\S+:))#?([A-Z]{0,3}-?\d+[a-z]?(?:[.-]\d+[a-z]?)*|[A-Z](?=:))|(US-\d+)(?=\**[:：]))(?![a-z\d])[*:：.)\s–—-]*(.*)$/is;

/** The plans of ralphex and Superpowers, and any other Markdown in which a heading is a task and its boxes are steps. */
export function readTaskHeadings({ file, text, isInPlace }: PlanText, outline: Outline): Reading | undefined {
  const isRalphex = /(?:^|\/)docs\/plans\//i.test(file);
  const tasks = new Set(outline.headings.filter((heading) => TASK.test(heading.text)));
  // Of a task within a task, the one on the third level is the story, as it is for ralphex.
  for (const task of [...tasks]) {
    if (task.parent) tasks.delete(task.level > 3 && TASK.test(task.parent.text) ? task : task.parent);
  }
  // ralphex takes a heading on a story's own level for part of that story, whatever it says.
  const sections = storySections(
    outline,
    (heading) => tasks.has(heading),
    (story, { level, text: title }) =>
      level < story.level ||
      (level === story.level && (level !== 3 || (!isRalphex && FOR_A_PERSON.test(title)))),
  );
  // A checklist may have a log of its tasks, and a document may name one.
  const hasSteps = sections.some(({ boxes }) => boxes.length > 0);
  if (sections.length === 0 || (!hasSteps && !isInPlace && outline.boxes.length > 0)) return undefined;

  const entries = sections.map(sectionEntry).map((entry): Entry => {
    const line = entry.title;
    const [, number, id = number, rest = ''] = TASK.exec(line) ?? [];
    const title = line.startsWith('**') ? rest.replace(/\*\*\s*$/, '') : rest;
    return { ...entry, id, title: title.trim() || line };
  });
  return {
    entries,
    description: textAround(text, { start: 0, end: text.length }, sections),
    checks: validationCommands(outline),
    append: (stories) => appendSections(sections, stories, (id) => `Task ${id}: `),
  };
}

/** Those in code spans at the start of a line or an item. */
function validationCommands(outline: Outline): string[] {
  const isList = (heading: Heading): boolean => /^validation commands:?$/i.test(heading.text);
  const [section] = storySections(outline, isList, () => true);
  return section?.body.match(/(?<=^[-*+\d. \t]*`)[^`\n]+(?=`)/gm) ?? [];
}
