import { groupBy } from '../../text/group';
import { itemsOf, type MapNode, textAt, textOf, valueAt } from '../../text/tree';
import { filled, loopKeys } from '../story/write';
import { findFrontMatter, parseFrontMatter } from '../syntax/front-matter';
import { type Outline, textAround } from '../syntax/outline';
import { storyItem } from '../syntax/story-lines';
import { yaml } from '../syntax/yaml';
import { appendBoxes, boxEntry, setBoxes } from './boxes';
import type { Entry, PlanText, Reading } from './format';
import { extrasOf, isMap, setStatus, statusOf } from './records';

/** A plan of Cursor's Plan Mode. One without to-dos has no stories, whatever boxes its body has. */
export function readCursor({ text, isInPlace }: PlanText, outline: Outline): Reading | undefined {
  const { matter, body: bodyStart } = findFrontMatter(text);
  const hasTodos = /^[ \t]*todos:/m.test(matter);
  if (!isInPlace && !hasTodos && !OLDER_FORM.test(text)) return undefined;
  if (!hasTodos) return readOlderForm(outline);

  const tree = parseFrontMatter(text);
  const lists = [tree, ...itemsOf(valueAt(tree, 'phases'))].map((holder) => ({
    name: holder === tree ? '' : textAt(holder, 'name'),
    list: valueAt(holder, 'todos'),
  }));
  const todos = new Map<unknown, { copies: [MapNode, ...MapNode[]]; phase: number }>();
  for (const [phase, { list }] of lists.entries()) {
    for (const node of itemsOf(list).filter(isMap)) {
      const id = textAt(node, 'id');
      const first = todos.get(id);
      // An id in both the plan's list and a phase's is one story. Twice in one list it is two.
      if (first && first.phase !== phase) todos.set(id, { copies: [...first.copies, node], phase });
      else todos.set(id && !first ? id : node, { copies: [node], phase });
    }
  }

  const isPhased = [...todos.values()].every(({ phase }) => phase > 0);
  const entries = [...todos.values()].map(({ copies, phase }): Entry => {
    const [node] = copies;
    const statuses = copies.map(statusOf);
    return {
      node: extrasOf(node),
      id: textAt(node, 'id'),
      title: textAt(node, 'content') || textAt(node, 'id'),
      section: lists[phase]?.name && `Under: ${lists[phase].name}`,
      done: statuses.some((status) => status === 'completed' || status === 'done'),
      skipped: statuses.some((status) => /^cancell?ed$/.test(status)) ? 'cancelled' : undefined,
      dependsOn: copies.flatMap((copy) => itemsOf(valueAt(copy, 'dependencies')).map(textOf)),
      stage: isPhased ? phase : undefined,
      mark: (done) => copies.map((copy) => setStatus(yaml, text, copy, done ? 'completed' : 'pending')),
    };
  });
  const last = lists.findLast(({ list }) => itemsOf(list).length > 0)?.list;
  const body = textAround(text, { start: bodyStart, end: text.length });
  return {
    entries,
    description: [textAt(tree, 'name'), textAt(tree, 'overview'), body].filter(Boolean).join('\n\n'),
    parallel: entries.some(({ dependsOn }) => dependsOn?.length),
    append(stories) {
      const added = stories.map((story) => ({
        id: story.id,
        content: [story.title, story.description].filter(Boolean).join('\n\n'),
        status: 'pending',
        ...filled({ dependencies: story.dependsOn, acceptanceCriteria: story.criteria }),
        ...loopKeys(story),
      }));
      return last?.kind === 'list' ? yaml.append(text, last, added) : [];
    },
  };
}

/** Cursor's plans once began with a comment of two UUIDs. */
const OLDER_FORM = /^\s*<!--(?: [\da-f-]{36}){2} -->/i;

/** The stories are the boxes under the last "To-dos", where the same list may stand many times. */
function readOlderForm(outline: Outline): Reading {
  const { text } = outline;
  const heading = outline.headings.findLast((each) => /^to-?dos$/i.test(each.text));
  const boxes = outline.boxes.filter((box) => heading && box.heading === heading && !box.parent);
  const entries = [...groupBy(boxes, (box) => box.text.trim()).values()].map((copies): Entry => ({
    ...boxEntry(text, copies[0]),
    done: copies.some(({ ticked }) => ticked),
    boxes: copies,
    mark: (done) => setBoxes(copies, done),
  }));
  const body = { start: OLDER_FORM.exec(text)?.[0].length ?? 0, end: heading?.start ?? 0 };
  return {
    entries,
    description: textAround(text, body),
    append: (stories) =>
      appendBoxes(text, boxes.at(-1), stories, (story, lead) =>
        storyItem({ ...story, dependsOn: [] }, lead, '', '- '),
      ),
  };
}
