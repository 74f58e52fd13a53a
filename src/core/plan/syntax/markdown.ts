import { groupBy } from '../../text/group';
import { type Field, type MapNode, type Tree, treeOf } from '../../text/tree';
import { type Box, chainOf, nestedIn, type Outline, outlineOf, textAround } from './outline';
import { leadAt, splitExtras, type StoryData, storyItem } from './story-lines';
import type { Parsed, Syntax } from './syntax';

/** `US-001: Title`, `**US-001** Title` or `[US-001] Title`. */
const LABEL = /^(?:\*\*|\[)?([A-Za-z]+-\d+[a-z]?(?:\.\d+)*)(?::\*\*|(?:\*\*|\]):?|[:：])\s*(\S.*)$/s;

const TASKS = /^[^a-zぁ-龠]*(?:(?:implementation )?tasks|to-?dos?|タスク(?:一覧)?)[^a-zぁ-龠]*$/i;
/** A heading over boxes that a person ticks. */
export const FOR_A_PERSON =
  /^[^a-zぁ-龠]*(?:(?:success|acceptance|exit|completion) criteria|definition of done|manual (?:test|verif|check|qa)|post-completion|完了条件|成功基準|受け?入れ?(?:基準|条件))/i;

function storyNode(text: string, box: Box, isUnique: (label: string) => boolean): MapNode {
  const { text: line, extras } = splitExtras(box.text, box.start);
  const [, label, rest] = LABEL.exec(line) ?? [];
  const isLabelled = label !== undefined && isUnique(label) && !extras.some(({ key }) => key === 'id');
  const named = isLabelled ? { id: label, title: rest } : { title: line };
  const nested = nestedIn(box);
  const details = textAround(
    text,
    { start: box.lineEnd, end: box.end },
    nested.map(({ start, lineEnd }) => ({ start, end: lineEnd })),
  );
  const description = details.split('\n').map((each) => each.trim());
  const acceptanceCriteria = nested.map((each) => each.text);
  const written = treeOf({ ...named, description, acceptanceCriteria }, box.start) as MapNode;

  const mark: Tree = { kind: 'scalar', ...box.mark, value: box.ticked };
  const fields = [...written.fields, ...extras, { key: 'passes', start: box.mark.start, value: mark }];
  return { kind: 'map', start: box.start, end: box.end, fields };
}

/** Each of `boxes` as a story. */
export function storyNodes(text: string, boxes: readonly Box[]): MapNode[] {
  const uses = groupBy(boxes, (box) => LABEL.exec(box.text)?.[1]);
  return boxes.map((box) => storyNode(text, box, (label) => uses.get(label)?.length === 1));
}

/** Each outermost box is a story, unless the tasks have a heading and it stands under one for a person. */
export function readChecklist({ text, boxes }: Outline): Parsed {
  const isUnder = (title: RegExp, { heading }: Box): boolean =>
    chainOf(heading).some((each) => title.test(each.text));
  const outermost = boxes.filter(({ parent }) => !parent);
  const hasTasks = outermost.some((box) => isUnder(TASKS, box) && !isUnder(FOR_A_PERSON, box));
  const isStory = (box: Box): boolean => !hasTasks || !isUnder(FOR_A_PERSON, box);
  const stories = outermost.filter(isStory);
  const span = { start: 0, end: text.length };
  const prose = textAround(text, span, stories).replace(/\s*\n\s*/g, '\n');
  const fields: Field[] = [
    { key: 'stories', start: 0, value: { kind: 'list', ...span, items: storyNodes(text, stories) } },
    { key: 'prose', start: 0, value: treeOf(prose) },
  ];
  return { tree: { kind: 'map', ...span, fields }, others: outermost.filter((box) => !isStory(box)) };
}

function render({ id, ...story }: StoryData, lead: string): string {
  const isLabel = id !== undefined && LABEL.exec(`${id}: title`)?.[1] === id;
  return storyItem(isLabel ? story : { id, ...story }, lead, isLabel ? `${id}: ` : '', '- [ ] ');
}

export const markdown: Syntax = {
  create: (stories) => stories.map((story) => `${render(story as StoryData, '-')}\n`).join(''),

  parse: (text) => readChecklist(outlineOf(text)),

  replace: (_text, { start, end }, value) => ({ start, end, text: value ? 'x' : ' ' }),

  addField() {
    throw new Error('Every story of a checklist has its box, and its order needs no field.');
  },

  append(text, list, stories) {
    const last = list.items.at(-1) ?? list;
    const added = stories
      .map((story) => `\n${render(story as StoryData, leadAt(text, last.start))}`)
      .join('');
    return [{ start: last.end, end: last.end, text: added }];
  },
};
