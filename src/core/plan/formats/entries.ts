import { t } from '@vscode/l10n';
import { listed } from '../../text/list';
import { type MapNode, treeOf } from '../../text/tree';
import type { Story } from '../plan';
import { deriveIds } from '../story/links';
import { readStory, type Written } from '../story/read';
import { storyNodes } from '../syntax/markdown';
import type { Box, Outline } from '../syntax/outline';
import { sectionsOf } from './boxes';
import type { Entry, Reading } from './format';
import { companionsOf, formatAt } from './recognise';

// From what a tool's format has read to stories like any other.

/** A story that is no more than a look at whether the work so far holds. */
const CHECKPOINT =
  /^[^a-zぁ-龠]*(?:(?:final|last|phase [\d.]+|最終)\s*)*(?:checkpoint|チェックポイント)[\s\d.*]*(?:$|[-–—:：(（])/i;
const LOOKS = [
  /^[^a-zぁ-龠]*(?:verify|ensure|confirm|check|run)\b.*\b(?:tests? (?:still )?pass|test suite|all (?:\w+ )?tests|acceptance criteria)/i,
  /^[^a-zぁ-龠]*(?:re-?)?run\b.*\b(?:tests?|vitest|pytest|lint(?:er)?|build|type.?check|tsc|vet)\b/i,
  /(?:テスト|ビルド|lint)(?:[のを]?実行(?:する|[しと].{0,30}確認)?|が.{0,10}(?:通る|パス|成功).{0,10}確認)(?:する)?$/i,
];
/** Work, or a look that only a person can take. To fix "any failures" is none while the checks are green. */
const MORE_THAN_A_LOOK =
  /\b(?:add|write|fix(?! any)|update|create|manual(?:ly)?)\b|作成|追加|実装|修正|更新|手動/i;
const FAILING_TESTS = /^[^a-zぁ-龠]*(?:write|add|create)\b.*\b(?:failing (?:\w+ )?|exploration )tests?\b/i;

const isCheckpoint = (title: string): boolean =>
  CHECKPOINT.test(title) || (LOOKS.some((look) => look.test(title)) && !MORE_THAN_A_LOOK.test(title));

export function readEntry(entry: Entry, line: number, reading: Reading, files: string[]): Written {
  const { start, end, id, title, description, criteria, extras } = entry;
  const { fields } = treeOf({ id, title, description, criteria }, start) as MapNode;
  const written = readStory({ kind: 'map', start, end, fields: [...fields, ...extras] }, line);
  const { story } = written;
  const { done, priority = Infinity, stage, skipped, section = '' } = entry;
  const guessed = FAILING_TESTS.test(title) ? 'tests' : undefined;
  const kind = isCheckpoint(title) ? 'checkpoint' : (entry.kind ?? guessed);
  Object.assign(story, { done, priority, background: { section, plan: reading.description ?? '', files } });
  story.dependsOn.push(...(entry.dependsOn ?? []));
  if (stage !== undefined) story.stage = stage;
  if (skipped) story.skipped = skipped;
  if (kind) story.kind = kind;
  if (!reading.parallel) story.alone = true;
  return written;
}

/** A plain checklist in a tool's place has headings and companions all the same. */
export function addBackground(file: string, outline: Outline, written: readonly Written[]): void {
  if (!formatAt(file)) return;
  const stories = new Map(written.map(({ node, story }) => [node.start, story]));
  const boxes = outline.boxes.filter(({ start }) => stories.has(start));
  const [sectionOf, files] = [sectionsOf(outline, boxes), companionsOf(file)];
  for (const box of boxes) {
    const story = stories.get(box.start);
    if (story) story.background = { section: sectionOf(box), plan: '', files };
  }
}

/** These tools accept an id twice, and a dependency on nothing. Gives a warning for the latter. */
export function forgiveLinks(stories: readonly Story[]): string[] {
  const uses = new Map<string, number>();
  const ids = new Set(stories.map(({ id }) => id));
  const unknown = new Set<string>();
  for (const story of stories) {
    const needs = story.done ? [] : story.dependsOn.filter((id) => id !== story.id && id !== '');
    for (const id of needs) if (!ids.has(id)) unknown.add(id);
    story.dependsOn = needs.filter((id) => ids.has(id));
  }
  for (const story of stories.filter(({ id }) => id !== '')) {
    const { id } = story;
    let count = (uses.get(id) ?? 0) + 1;
    while (count > 1 && ids.has(`${id}-${count}`)) count++;
    uses.set(id, count);
    if (count > 1) story.id = `${id}-${count}`;
  }
  return unknown.size > 0
    ? [t`These dependencies are not in the plan, and are ignored: ${listed([...unknown])}`]
    : [];
}

const outermost = (box: Box): Box => (box.parent ? outermost(box.parent) : box);

/** Notes what each story's boxes are called when the file is read as a plain checklist, as it once was. */
export function addFormerNames(
  { text, boxes }: Outline,
  entries: readonly Entry[],
  stories: readonly Story[],
): void {
  const tops = boxes.filter(({ parent }) => !parent);
  const plain = storyNodes(text, tops).map((node) => readStory(node, 0).story);
  deriveIds(plain);
  const names = new Map(tops.map((box, index) => [box, plain[index]]));
  for (const [index, story] of stories.entries()) {
    const own = new Set(entries[index]?.boxes?.map((box) => names.get(outermost(box))));
    const former = [...own].flatMap((each) => (each ? { id: each.id, title: each.title } : []));
    if (former.length > 0) story.former = former;
  }
}

/** The outermost boxes that stand for no story. */
export function otherBoxes({ boxes }: Outline, entries: readonly Entry[]): Box[] {
  const taken = new Set(entries.flatMap((entry) => entry.boxes?.map(outermost) ?? []));
  return boxes.filter((box) => !box.parent && !taken.has(box));
}
