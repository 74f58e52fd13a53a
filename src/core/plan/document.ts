import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { Fault, Source } from '../text/source';
import { fieldsOf, type ListNode, textOf, type Tree } from '../text/tree';
import { linkStories } from './links';
import { findStoryLists } from './lists';
import { misspeltKeys } from './misspelt';
import { readStory, type Written } from './story';
import { json } from './syntax/json';
import { markdown } from './syntax/markdown';
import type { Syntax } from './syntax/syntax';
import { yaml } from './syntax/yaml';

const MAX_MEGABYTES = 20;
const MAX_STORIES = 20_000;
const MAX_FAULTS = 200;

/** A plan with the place of everything in it. It is large, so it is only kept for the length of an edit. */
export interface PlanDocument {
  source: Source;
  syntax: Syntax;
  tree: Tree | undefined;
  linked: boolean;
  lists: ListNode[];
  written: Written[];
  branchName?: string;
  warnings: string[];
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
  return errors.map((fault) => source.error('plan', fault)) as [RalphError, ...RalphError[]];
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
  const syntax = syntaxOf(source.file, source.text);
  const { tree, linked = false } = syntax.parse(source.text);
  const [chosen, rival] = findStoryLists(tree);
  const lists = chosen?.lists ?? [];
  const items = lists.flatMap((list) => list.items);
  if (items.length === 0) {
    const remedy =
      syntax === markdown
        ? t`Add a line for each story, such as "- [ ] Add a login page".`
        : t`List them under "stories", each like { "id": "S-1", "title": "…", "passes": false }.`;
    throw new Fault(t`The plan has no stories.`, remedy, tree?.start ?? 0);
  }
  if (items.length > MAX_STORIES) {
    const message = t`The plan has ${items.length} stories, and the limit is ${MAX_STORIES}.`;
    throw new Fault(message, t`Split it into several plans.`, items[MAX_STORIES]?.start ?? 0);
  }

  const written = items.flatMap(
    (item) => collecting(faults, () => readStory(item, source.place(item.start).line)) ?? [],
  );
  // With a story missing, every dependency on it would be one more fault.
  if (faults.length === 0) for (const fault of linkStories(written)) faults.push(fault);

  const warnings = misspeltKeys(written);
  if (chosen && rival?.marked) {
    warnings.push(
      t`The plan has stories under both "${chosen.key}" and "${rival.key}". Only the first are used.`,
    );
  }
  if (source.encoding.name === 'Windows-1252') {
    warnings.push(
      t`The plan is not UTF-8, and was read as Windows-1252. If its text looks wrong, save it as UTF-8.`,
    );
  }
  const branchName = textOf(fieldsOf(tree).get('branchname')?.value) || undefined;
  return { source, syntax, tree, linked, lists, written, branchName, warnings };
}
