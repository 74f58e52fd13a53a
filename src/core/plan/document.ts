import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { Fault, Source } from '../text/source';
import { fieldsOf, type ListNode, textOf, type Tree } from '../text/tree';
import { addFormerNames, forgiveLinks, otherBoxes, readEntry } from './entries';
import type { Format, Reading } from './formats/format';
import { linkStories } from './links';
import { findStoryLists } from './lists';
import { misspeltKeys } from './misspelt';
import type { Plan } from './plan';
import { companionsOf, formatAt, NeedsDraft, readAsTool, refuseRecords } from './recognise';
import { assignGroups } from './stages';
import { readStory, type Written } from './story';
import { json } from './syntax/json';
import { markdown, readChecklist } from './syntax/markdown';
import { type Box, type Outline, outlineOf } from './syntax/outline';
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
  tool?: { format: Format; reading: Reading };
  tree?: Tree;
  linked: boolean;
  lists: ListNode[];
  written: Written[];
  /** What the plan says beside its stories. */
  about: Omit<Plan, 'file' | 'bytes' | 'stories'>;
}

/** By the file's extension, else by how the text begins. */
export function syntaxOf(file: string, text = '['): Syntax {
  const extension = path.extname(file).toLowerCase();
  if (/^\.json[c5]?$/.test(extension)) return json;
  if (/^\.ya?ml$/.test(extension)) return yaml;
  return /^\.(?:md|markdown)$/.test(extension) || !/^\s*[[{/]/.test(text) ? markdown : json;
}

export function requireSize(file: string, bytes: number): void {
  if (bytes <= MAX_MEGABYTES * 1024 * 1024) return;
  throw new RalphError(
    'plan',
    t`The plan is larger than ${MAX_MEGABYTES} MB.`,
    t`Split it into several plans.`,
    { file },
  );
}

/** Throws the first fault. */
export function openDocument(file: string, bytes: Buffer): PlanDocument {
  const result = inspect(file, bytes);
  if (Array.isArray(result)) throw result[0];
  return result;
}

/** The document, or its faults in file order. */
export function inspect(file: string, bytes: Buffer): PlanDocument | [RalphError, ...RalphError[]] {
  try {
    requireSize(file, bytes.length);
  } catch (error) {
    return [error as RalphError];
  }
  const source = Source.of(file, bytes);
  const faults: Fault[] = [];
  const document = collecting(faults, () => build(source, faults));
  if (document && faults.length === 0) return document;
  const errors = faults.toSorted((a, b) => a.offset - b.offset).slice(0, MAX_FAULTS);
  return errors.map((fault) =>
    Object.assign(source.error('plan', fault), fault instanceof NeedsDraft && { draftFrom: file }),
  ) as [RalphError, ...RalphError[]];
}

function collecting<T>(faults: Fault[], read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    faults.push(error);
    return undefined;
  }
}

function build(source: Source, faults: Fault[]): PlanDocument {
  source.requireText();
  const { file, text } = source;
  refuseRecords(file, text);
  const syntax = syntaxOf(file, text);
  const outline = syntax === markdown ? outlineOf(text) : undefined;
  const tool = syntax === yaml ? undefined : readAsTool(file, text, outline);
  const document = tool
    ? fromTool(source, syntax, tool, outline, faults)
    : fromTree(source, syntax, outline, faults);
  // With a story missing, every dependency on it would be one more fault.
  if (faults.length === 0) for (const fault of linkStories(document.written)) faults.push(fault);

  const { warnings } = document.about;
  warnings.push(...misspeltKeys(document.written));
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

function fromTree(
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
  const files = formatAt(source.file) ? companionsOf(source.file) : [];
  if (files.length > 0) for (const { story } of written) story.background = { section: '', plan: '', files };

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

function fromTool(
  source: Source,
  syntax: Syntax,
  tool: NonNullable<PlanDocument['tool']>,
  outline: Outline | undefined,
  faults: Fault[],
): PlanDocument {
  const { format, reading } = tool;
  const { entries, description, checks = [] } = reading;
  requireStories(source, syntax, entries);
  const files = companionsOf(source.file, formatAt(source.file)?.companions ? undefined : format);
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
  { file }: Source,
  syntax: Syntax,
  items: readonly { start: number }[],
  offset = 0,
): void {
  if (items.length > MAX_STORIES) {
    const message = t`The plan has ${items.length} stories, and the limit is ${MAX_STORIES}.`;
    throw new Fault(message, t`Split it into several plans.`, items[MAX_STORIES]?.start ?? 0);
  }
  if (items.length > 0) return;
  if (syntax === markdown) throw new NeedsDraft(t`The plan has no stories.`, file);
  const remedy = t`List them under "stories", each like { "id": "S-1", "title": "…", "passes": false }.`;
  throw new Fault(t`The plan has no stories.`, remedy, offset);
}
