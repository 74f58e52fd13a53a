import { orNothing } from '../../error';
import { groupBy } from '../../text/group';
import { parseJson } from '../../text/json';
import type { Splice } from '../../text/source';
import { itemsOf, textOf, valueAt } from '../../text/tree';
import { stagesOf } from '../story/stages';
import { type Box, type Outline, textAround } from '../syntax/outline';
import { appendBoxes, boxEntry, setBoxes, textUnder } from './boxes';
import type { Entry, PlanText, Reading } from './format';

/** `2.1 Title`, after a `*` if it is optional. Formatters escape the `*`. */
const TASK = /^(\\?\*(?!\*))?\s*(?:\*\*)?(\d+[a-z]?(?:\.\d+[a-z]?)*)\.?(?:\*\*)?(?:\s+(.*))?$/s;

interface Task {
  box: Box;
  id: string;
  optional: boolean;
  /** The groups that it is in, the innermost first. */
  groups: Task[];
  /** Empty for a leaf, which is a story. */
  leaves: Task[];
}

export function readKiro({ file, text, isInPlace }: PlanText, outline: Outline): Reading | undefined {
  if (!isInPlace && !(/tasks[^/]*$/i.test(file) && text.includes('_Requirements:'))) return undefined;
  const tasks = tasksOf(outline.boxes);
  const leaves = tasks.filter((task) => task.leaves.length === 0);
  if (leaves.length === 0) return undefined;

  const waves = wavesOf(outline);
  const stages = stagesOf(
    leaves.map((leaf) =>
      [leaf, ...leaf.groups].map(({ id }) => waves.get(id)).find((at) => at !== undefined),
    ),
  );
  const numbered = new Set(tasks.map(({ box }) => box));
  const subtasks = (box: Box): Box[] => box.children.filter((each) => numbered.has(each));
  const sections = new Map(
    tasks.map(({ id, box }) => [id, `Under: ${box.text}\n${textUnder(text, box, subtasks(box))}`]),
  );
  const partsOf = groupBy(leaves, ({ id }) => numberAbove(id));

  const entries = leaves.map((leaf, index): Entry => {
    const { box, id, optional, groups } = leaf;
    const entry = boxEntry(text, box, subtasks(box));
    const previous = leaves[index - 1];
    // A wave that names a whole group does not say that its parts may run together.
    const follows =
      previous && stages[index] !== undefined && stages[index] === stages[index - 1] && !waves.has(id);
    // A bare title that is level with its parts has no work of its own. It closes after them.
    const parts = groups.length === 0 && entry.description === '' ? (partsOf.get(id) ?? []) : [];
    return {
      ...entry,
      id,
      title: TASK.exec(entry.title.trim())?.[3] ?? id,
      section: sections.get(numberAbove(id)) ?? box.heading?.text,
      skipped: optional ? 'optional' : undefined,
      dependsOn: follows && previous.groups[0] === groups[0] ? [previous.id] : parts.map((part) => part.id),
      kind: parts.length > 0 ? 'checkpoint' : undefined,
      stage: stages[index],
      mark: (done) => markLeaf(leaf, done),
    };
  });
  const outermost = outline.boxes.filter(({ parent }) => !parent);
  const holes = [...outermost, ...outline.code].sort((a, b) => a.start - b.start);
  const lastGroup = outermost.findLast((box) => numbered.has(box));
  const hint = '"Requirements: 1.2" in a task means criterion 2 of Requirement 1 in the requirements.';
  return {
    entries,
    description: `${textAround(text, { start: 0, end: text.length }, holes)}\n\n${hint}`,
    parallel: waves.size > 0,
    append: (stories) =>
      stories.flatMap((story) =>
        story.id.includes('.')
          ? appendBoxes(text, leaves.at(-1)?.box, [story])
          : appendBoxes(text, lastGroup, [{ ...story, id: `${story.id}.` }]),
      ),
  };
}

const numberAbove = (id: string): string => id.replace(/\.?[^.]+$/, '');

function tasksOf(boxes: readonly Box[]): Task[] {
  const tasks = new Map<Box | undefined, Task>();
  for (const box of boxes) {
    const [, star, id] = TASK.exec(box.text) ?? [];
    if (id === undefined) continue;
    const above = tasks.get(box.parent);
    const groups = above && id.startsWith(`${above.id}.`) ? [above, ...above.groups] : [];
    tasks.set(box, { box, id, optional: Boolean(star ?? groups[0]?.optional), groups, leaves: [] });
  }
  // From the last, so that a group has its leaves by the time it is met.
  for (const task of [...tasks.values()].reverse()) {
    if (task.leaves.length === 0) for (const group of task.groups) group.leaves.push(task);
  }
  return [...tasks.values()];
}

/** A group is ticked with its last required leaf. */
function markLeaf(leaf: Task, done: boolean): Splice[] {
  const groups = leaf.groups.filter(({ leaves }) => {
    const required = leaves.filter(({ optional }) => !optional);
    const counted = required.length > 0 ? required : leaves;
    return done ? counted.every((each) => each === leaf || each.box.ticked) : counted.includes(leaf);
  });
  const boxes = [leaf, ...groups].map(({ box }) => box);
  return setBoxes(boxes, done);
}

/** The wave of each id that the JSON block names. A block that is not valid leaves the order of the file. */
function wavesOf({ text, code }: Outline): Map<string, number> {
  const block =
    code.map(({ start, end }) => text.slice(start, end)).find((each) => each.includes('"waves"')) ?? '';
  const graph = orNothing(() => parseJson(/\{[^]*\}/.exec(block)?.[0] ?? ''));
  return new Map(
    itemsOf(valueAt(graph, 'waves')).flatMap((wave, index) =>
      itemsOf(valueAt(wave, 'tasks') ?? wave).map((id) => [textOf(id).replace(/\.$/, ''), index] as const),
    ),
  );
}
