import { t } from '@vscode/l10n';
import { Fault, type Source } from '../text/source';
import type { ListNode, Tree } from '../text/tree';
import { fieldsOf, textOf } from '../text/tree';
import { addFormerNames, forgiveLinks, otherBoxes, readEntry } from './formats/entries';
import { sectionsOf } from './formats/boxes';
import type { Format, Reading } from './formats/format';
import { findStoryLists } from './lists';
import type { Plan } from './plan';
import { companionsOf, formatAt, NeedsDraft } from './formats/recognise';
import { assignGroups } from './story/stages';
import { readStory, type Written } from './story/read';
import { markdown, readChecklist } from './syntax/markdown';
import type { Box, Outline } from './syntax/outline';
import type { Syntax } from './syntax/syntax';

// The two ways to a plan's stories: through a plain list or checklist, or through another tool's format.

const MAX_STORIES = 20_000;

/** A plan with the place of everything in it. It is large, so it is only kept for the length of an edit. */
export interface PlanDocument {
  source: Source;
  syntax: Syntax;
  /** Set for another tool's format, which makes its own edits. Then there is no `tree`, and no `lists`. */
  tool?: { format: Format; reading: Reading };
  tree?: Tree;
  linked: boolean;
  lists: ListNode[];
  written: Written[];
  /** What the plan says beside its stories. */
  about: Omit<Plan, 'file' | 'bytes' | 'stories'>;
}

export function collecting<T>(faults: Fault[], read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    faults.push(error);
    return undefined;
  }
}

export function fromTree(
  source: Source,
  syntax: Syntax,
  outline: Outline | undefined,
  faults: Fault[],
): PlanDocument {
  const { tree, linked = false, others } = outline ? readChecklist(outline) : syntax.parse(source.text);
  const [chosen, rival] = findStoryLists(tree);
  const lists = chosen?.lists ?? [];
  const items = lists.flatMap((list) => list.items);
  requireStories(source, syntax, items, tree?.start);
  const written = items.flatMap(
    (item) => collecting(faults, () => readStory(item, source.place(item.start).line)) ?? [],
  );
  assignGroups(written);
  if (outline && formatAt(source.file)) addBackground(source.file, outline, written);

  const about: PlanDocument['about'] = { warnings: [], ...forUser(others) };
  if (chosen && rival?.marked) {
    about.warnings.push(
      t`The plan has stories under both "${chosen.key}" and "${rival.key}". Only the first are used.`,
    );
  }
  const fields = fieldsOf(tree);
  const [branchName, description] = ['branchname', 'description'].map((key) =>
    textOf(fields.get(key)?.value),
  );
  if (branchName) about.branchName = branchName;
  if (description) about.description = description;
  return { source, syntax, tree, linked, lists, written, about };
}

/** A plain checklist in a tool's place has headings and companions all the same. */
function addBackground(file: string, outline: Outline, written: readonly Written[]): void {
  const stories = new Map(written.map(({ node, story }) => [node.start, story]));
  const boxes = outline.boxes.filter(({ start }) => stories.has(start));
  const [sectionOf, files] = [sectionsOf(outline, boxes), companionsOf(file)];
  for (const box of boxes) {
    const story = stories.get(box.start);
    if (story) story.background = { section: sectionOf(box), plan: '', files };
  }
}

export function fromTool(
  source: Source,
  syntax: Syntax,
  tool: NonNullable<PlanDocument['tool']>,
  outline: Outline | undefined,
  faults: Fault[],
): PlanDocument {
  const { format, reading } = tool;
  const { entries, description, checks = [] } = reading;
  requireStories(source, syntax, entries);
  const files = companionsOf(source.file, format);
  const written = entries.flatMap(
    (entry) =>
      collecting(faults, () => readEntry(entry, source.place(entry.start).line, reading, files)) ?? [],
  );
  const stories = written.map(({ story }) => story);
  if (outline && faults.length === 0) addFormerNames(outline, entries, stories);
  const about: PlanDocument['about'] = {
    tool: format.name,
    warnings: forgiveLinks(stories),
    ...forUser(outline && otherBoxes(outline, entries)),
  };
  if (description) about.description = description;
  if (checks.length > 0) about.checks = checks;
  return { source, syntax, tool, linked: true, lists: [], written, about };
}

function forUser(boxes: readonly Box[] = []): Pick<Plan, 'forUser'> {
  const open = boxes.filter(({ ticked }) => !ticked).map(({ text }) => text.trim());
  return open.length > 0 ? { forUser: open } : {};
}

function requireStories(
  { file, text }: Source,
  syntax: Syntax,
  items: readonly { start: number }[],
  offset = 0,
): void {
  if (items.length > MAX_STORIES) {
    const message = t`The plan has ${items.length} stories, and the limit is ${MAX_STORIES}.`;
    throw new Fault(message, t`Split it into several plans.`, items[MAX_STORIES]?.start ?? 0);
  }
  if (items.length > 0) return;
  if (syntax === markdown && text.trim()) throw new NeedsDraft(t`The plan has no stories.`, file);
  const remedy =
    syntax === markdown
      ? t`Add a line for each story, such as "- [ ] Add a login page".`
      : t`List them under "stories", each like { "id": "S-1", "title": "…", "passes": false }.`;
  throw new Fault(t`The plan has no stories.`, remedy, offset);
}
