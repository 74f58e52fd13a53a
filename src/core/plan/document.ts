import path from 'node:path';
import { t } from '@vscode/l10n';
import { catching, type RalphError } from '../error';
import { Fault, Source } from '../text/source';
import { sizeFault } from '../text/text-file';
import { readChecklist } from './formats/checklist';
import type { Entry, Reading } from './formats/format';
import { readList } from './formats/list';
import { NeedsDraft, readAsTool, refuseRecords } from './formats/recognise';
import { toolEntries } from './formats/tool-stories';
import { withIdsLike } from './ids';
import type { Plan } from './plan';
import { forgiveLinks, giveIds, linkStories, misspeltKeys, repeatedIds } from './story/links';
import { disputedMarkers } from './story/marker';
import { readStory, type Written } from './story/read';
import { assignGroups } from './story/stages';
import { json } from './syntax/json';
import { type Outline, outermostOf, outlineOf } from './syntax/outline';
import { strayExtras } from './syntax/story-lines';
import type { Syntax } from './syntax/syntax';
import { yaml } from './syntax/yaml';

export const MAX_MEGABYTES = 20;
const MAX_STORIES = 20_000;
const MAX_FAULTS = 200;

/** A plan with the place of everything in it. It is large, so it is only kept for the length of an edit. */
export interface PlanDocument extends Pick<Reading, 'append' | 'data'> {
  source: Source;
  written: Written[];
  plan: Plan;
}

/** By the file's extension, else by how the text begins. Markdown has none. */
export function syntaxOf(file: string, text = '['): Syntax | undefined {
  const extension = path.extname(file).toLowerCase();
  if (/^\.json[c5]?$/.test(extension)) return json;
  if (/^\.ya?ml$/.test(extension)) return yaml;
  return /^\.(?:md|markdown)$/.test(extension) || !/^\s*[[{/]/.test(text) ? undefined : json;
}

/** Throws the first fault. */
export function openDocument(file: string, bytes: Buffer): PlanDocument {
  const result = inspect(file, bytes);
  if (Array.isArray(result)) throw result[0];
  return result;
}

/** The document, or its faults in file order. */
export function inspect(file: string, bytes: Buffer): PlanDocument | [RalphError, ...RalphError[]] {
  const tooLarge = sizeFault('plan', file, bytes.length, MAX_MEGABYTES);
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

/** A fault in one story is noted, so that the others are read too. */
function build(source: Source, faults: Fault[]): PlanDocument {
  source.requireText();
  const { file, text, bytes } = source;
  refuseRecords(file, text);
  const syntax = syntaxOf(file, text);
  const outline = outlineOf(syntax ? '' : text);
  const tool = syntax === yaml ? undefined : readAsTool(file, text, syntax ? undefined : outline);
  const reading = tool ?? (syntax ? readList(syntax, text) : readChecklist(file, outline));
  const entries = tool ? toolEntries(file, tool, outline) : reading.entries;
  requireStories(source, entries);

  const written = entries.flatMap(
    (entry) => noting(faults, () => readStory(entry, source.place(entry.node.start).line)) ?? [],
  );
  const stories = written.map(({ story }) => story);
  const repeated = tool ? [] : repeatedIds(written);
  giveIds(stories);
  const forgiven = tool ? forgiveLinks(stories) : [];
  if (!tool) assignGroups(written);
  // With a story missing, every dependency on it would be one more fault.
  if (faults.length === 0) for (const fault of [...repeated, ...linkStories(written)]) faults.push(fault);

  const warnings = [
    ...(reading.warnings ?? []),
    ...forgiven,
    ...misspeltKeys(written),
    ...disputedMarkers(written),
  ];
  if (!syntax) warnings.push(...strayExtras(stories));
  if (outline.unclosed !== undefined && text.includes('[ ]', outline.unclosed)) {
    const { line } = source.place(outline.unclosed);
    warnings.push(t`The code fence on line ${line} is never closed, so no box below it counts.`);
  }
  if (source.encoding.name === 'Windows-1252') {
    warnings.push(
      t`The plan is not UTF-8, and was read as Windows-1252. If its text looks wrong, save it as UTF-8.`,
    );
  }
  const { branchName, description, checks, data } = reading;
  const about = {
    branchName,
    description,
    checks,
    tool: tool?.format.name,
    forUser: otherBoxes(outline, entries),
  };
  const append: Reading['append'] = (added) => reading.append(withIdsLike(stories, added, tool?.format.ids));
  return { source, written, append, data, plan: { file, bytes, stories, warnings, ...about } };
}

function requireStories({ file, text }: Source, entries: readonly Entry[]): void {
  const surplus = entries[MAX_STORIES];
  if (surplus) {
    const message = t`The plan has ${entries.length} stories, and the limit is ${MAX_STORIES}.`;
    throw new Fault(message, t`Split it into several plans.`, surplus.node.start);
  }
  if (entries.length > 0) return;
  const isMarkdown = !syntaxOf(file, text);
  if (isMarkdown && text.trim()) throw new NeedsDraft(t`The plan has no stories.`, file);
  const remedy = isMarkdown
    ? t`Add a line for each story, such as "- [ ] Add a login page".`
    : t`List them under "stories", each like { "id": "S-1", "title": "…", "passes": false }.`;
  throw new Fault(t`The plan has no stories.`, remedy, 0);
}

/** The open outermost boxes that stand for no story, if there are any. */
function otherBoxes({ boxes }: Outline, entries: readonly Entry[]): string[] | undefined {
  const taken = new Set(entries.flatMap((entry) => entry.boxes?.map(outermostOf) ?? []));
  const others = boxes.filter((box) => !box.parent && !box.ticked && !taken.has(box));
  return others.length > 0 ? others.map(({ text }) => text.trim()) : undefined;
}
