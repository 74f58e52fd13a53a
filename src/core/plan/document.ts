import path from 'node:path';
import { t } from '@vscode/l10n';
import { catching, RalphError } from '../error';
import { Fault, Source } from '../text/source';
import { type ListNode, textAt, type Tree } from '../text/tree';
import { addBackground, addFormerNames, forgiveLinks, otherBoxes, readEntry } from './formats/entries';
import { companionsOf, NeedsDraft, readAsTool, refuseRecords, type ToolReading } from './formats/recognise';
import { findStoryLists } from './lists';
import type { Plan } from './plan';
import { linkStories, misspeltKeys } from './story/links';
import { disputedMarkers } from './story/marker';
import { readStory, type Written } from './story/read';
import { assignGroups } from './story/stages';
import { json } from './syntax/json';
import { markdown, readChecklist } from './syntax/markdown';
import { type Box, type Outline, outlineOf } from './syntax/outline';
import { strayExtras } from './syntax/story-lines';
import type { Syntax } from './syntax/syntax';
import { yaml } from './syntax/yaml';

const MAX_MEGABYTES = 20;
const MAX_STORIES = 20_000;
const MAX_FAULTS = 200;

/** A plan with the place of everything in it. It is large, so it is only kept for the length of an edit. */
export interface PlanDocument {
  source: Source;
  syntax: Syntax;
  /** Set for another tool's format, which makes its own edits. Then there is no `tree`, and no `lists`. */
  tool?: ToolReading;
  tree?: Tree;
  linked: boolean;
  lists: ListNode[];
  written: Written[];
  /** What the plan says beside its stories. */
  about: Omit<Plan, 'file' | 'bytes' | 'stories'>;
}

/** A file while it is read. A fault in one story is noted, so that the others are read too. */
interface Opened {
  source: Source;
  syntax: Syntax;
  /** Set for Markdown. */
  outline?: Outline;
  faults: Fault[];
}

/** By the file's extension, else by how the text begins. */
export function syntaxOf(file: string, text = '['): Syntax {
  const extension = path.extname(file).toLowerCase();
  if (/^\.json[c5]?$/.test(extension)) return json;
  if (/^\.ya?ml$/.test(extension)) return yaml;
  return /^\.(?:md|markdown)$/.test(extension) || !/^\s*[[{/]/.test(text) ? markdown : json;
}

export function sizeFault(file: string, bytes: number): RalphError | undefined {
  if (bytes <= MAX_MEGABYTES * 1024 * 1024) return undefined;
  const message = t`The plan is larger than ${MAX_MEGABYTES} MB.`;
  return new RalphError('plan', message, t`Split it into several plans.`, { file });
}

/** Throws the first fault. */
export function openDocument(file: string, bytes: Buffer): PlanDocument {
  const result = inspect(file, bytes);
  if (Array.isArray(result)) throw result[0];
  return result;
}

/** The document, or its faults in file order. */
export function inspect(file: string, bytes: Buffer): PlanDocument | [RalphError, ...RalphError[]] {
  const tooLarge = sizeFault(file, bytes.length);
  if (tooLarge) return [tooLarge];
  const source = Source.of(file, bytes);
  const faults: Fault[] = [];
  const document = noting(faults, () => build(source, faults));
  if (document && faults.length === 0) return document;
  const errors = faults.toSorted((a, b) => a.offset - b.offset).slice(0, MAX_FAULTS);
  return errors.map((fault) =>
    Object.assign(source.error('plan', fault), fault instanceof NeedsDraft && { draftFrom: file }),
  ) as [RalphError, ...RalphError[]];
}

const noting = <T>(faults: Fault[], read: () => T): T | undefined =>
  catching(Fault, read, (fault) => void faults.push(fault));

function build(source: Source, faults: Fault[]): PlanDocument {
  source.requireText();
  const { file, text } = source;
  refuseRecords(file, text);
  const syntax = syntaxOf(file, text);
  const outline = syntax === markdown ? outlineOf(text) : undefined;
  const tool = syntax === yaml ? undefined : readAsTool(file, text, outline);
  const opened = { source, syntax, outline, faults };
  const document = tool ? fromTool(opened, tool) : fromTree(opened);
  // With a story missing, every dependency on it would be one more fault.
  if (faults.length === 0) for (const fault of linkStories(document.written)) faults.push(fault);

  const { warnings } = document.about;
  warnings.push(...misspeltKeys(document.written), ...disputedMarkers(document.written));
  if (outline) warnings.push(...strayExtras(document.written.map(({ story }) => story)));
  if (outline?.unclosed !== undefined && text.includes('[ ]', outline.unclosed)) {
    const { line } = source.place(outline.unclosed);
    warnings.push(t`The code fence on line ${line} is never closed, so no box below it counts.`);
  }
  if (source.encoding.name === 'Windows-1252') {
    warnings.push(
      t`The plan is not UTF-8, and was read as Windows-1252. If its text looks wrong, save it as UTF-8.`,
    );
  }
  return document;
}

/** A plain list or checklist. */
function fromTree(opened: Opened): PlanDocument {
  const { source, syntax, outline } = opened;
  const { tree, linked = false, others } = outline ? readChecklist(outline) : syntax.parse(source.text);
  const [chosen, rival] = findStoryLists(tree);
  const lists = chosen?.lists ?? [];
  const items = lists.flatMap((list) => list.items);
  const written = readEach(opened, items, readStory, tree?.start);
  assignGroups(written);
  if (outline) addBackground(source.file, outline, written);

  const [branchName, description] = [textAt(tree, 'branchName'), textAt(tree, 'description')];
  const warnings =
    chosen && rival?.marked
      ? [t`The plan has stories under both "${chosen.key}" and "${rival.key}". Only the first are used.`]
      : [];
  const about = { warnings, ...given({ forUser: stillOpen(others), branchName, description }) };
  return { source, syntax, tree, linked, lists, written, about };
}

function fromTool(opened: Opened, tool: ToolReading): PlanDocument {
  const { source, syntax, outline, faults } = opened;
  const { format, entries, description, checks } = tool;
  const files = companionsOf(source.file, format);
  const written = readEach(opened, entries, (entry, line) => readEntry(entry, line, tool, files));
  const stories = written.map(({ story }) => story);
  if (outline && faults.length === 0) addFormerNames(outline, entries, stories);
  const forUser = stillOpen(outline && otherBoxes(outline, entries));
  const about = {
    tool: format.name,
    warnings: forgiveLinks(stories),
    ...given({ forUser, description, checks }),
  };
  return { source, syntax, tool, linked: true, lists: [], written, about };
}

const stillOpen = (boxes: readonly Box[] = []): string[] =>
  boxes.filter(({ ticked }) => !ticked).map(({ text }) => text.trim());

/** Without the texts and lists that are empty. */
const given = <Parts extends Record<string, { length: number } | undefined>>(parts: Parts): Partial<Parts> =>
  Object.fromEntries(Object.entries(parts).filter(([, value]) => value?.length)) as Partial<Parts>;

function readEach<Item extends { start: number }>(
  { source, outline, faults }: Opened,
  items: readonly Item[],
  read: (item: Item, line: number) => Written,
  offset = 0,
): Written[] {
  if (items.length > MAX_STORIES) {
    const message = t`The plan has ${items.length} stories, and the limit is ${MAX_STORIES}.`;
    throw new Fault(message, t`Split it into several plans.`, items[MAX_STORIES]?.start ?? 0);
  }
  if (items.length > 0)
    return items.flatMap((item) => noting(faults, () => read(item, source.place(item.start).line)) ?? []);
  if (outline && source.text.trim()) throw new NeedsDraft(t`The plan has no stories.`, source.file);
  const remedy = outline
    ? t`Add a line for each story, such as "- [ ] Add a login page".`
    : t`List them under "stories", each like { "id": "S-1", "title": "…", "passes": false }.`;
  throw new Fault(t`The plan has no stories.`, remedy, offset);
}
