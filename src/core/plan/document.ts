import { t } from '@vscode/l10n';
import path from 'node:path';
import { RalphError } from '../error';
import { Fault, Source } from '../text/source';
import type { PlanDocument } from './contents';
import { collecting, fromTool, fromTree } from './contents';
import { linkStories } from './story/links';
import { misspeltKeys } from './story/misspelt';
import { NeedsDraft, readAsTool, refuseRecords } from './formats/recognise';
import { json } from './syntax/json';
import { markdown } from './syntax/markdown';
import { outlineOf } from './syntax/outline';
import type { Syntax } from './syntax/syntax';
import { yaml } from './syntax/yaml';

const MAX_MEGABYTES = 20;
const MAX_FAULTS = 200;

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
