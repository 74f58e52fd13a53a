import path from 'node:path';
import { t } from '@vscode/l10n';
import { shellWord } from '../../text/shell-word';
import { Fault } from '../../text/source';
import { findAt, isAt } from '../find/places';
import type { Outline } from '../syntax/outline';
import type { Format, Reading } from './format';
import { FORMATS } from './table';

/** The file says what to do, but not as stories that can be run. */
export class NeedsDraft extends Fault {
  constructor(message: string, file: string) {
    super(message, t`Have stories drafted from it: ${draftCommand(file)}`, 0);
  }
}

/** With the path as the user would type it where they are. */
export function draftCommand(file: string): string {
  const relative = path.relative('', file);
  return `ralph-loop plan ${shellWord((relative.startsWith('..') ? file : relative).replaceAll(path.sep, '/'))}`;
}

/** Tools whose records are not to be edited as text. A folder is known by its name, a task of Backlog.md by its head. */
export function refuseRecords(file: string, text: string): void {
  const isBacklog =
    /(?:^|[\\/])\.?backlog[\\/]/i.test(file) && /^---\s[^]*?^status:/m.test(text) && /^id:/m.test(text);
  const name = isAt(file, '.beads/*')
    ? 'Beads'
    : isAt(file, 'sprint-status.yaml') && /^development_status:/m.test(text)
      ? 'BMAD'
      : (isBacklog || isAt(file, 'backlog.config.yml')) && 'Backlog.md';
  if (name) throw new NeedsDraft(t`A plan of ${name} cannot be run as it is.`, file);
}

/** The format in whose place a file lies. */
export const formatAt = (file: string): Format | undefined =>
  FORMATS.find(({ places }) => places.some((place) => isAt(file, place)));

export type ToolReading = Reading & { format: Format };

/** Reads a file as the tool does that wrote it, if one did. `outline` is given for Markdown. */
export function readAsTool(file: string, text: string, outline?: Outline): ToolReading | undefined {
  const home = formatAt(file);
  for (const format of new Set([home ?? [], FORMATS].flat())) {
    const plan = { file: file.replaceAll('\\', '/'), text, isInPlace: format === home };
    const reading = outline ? format.readMarkdown?.(plan, outline) : format.readJson?.(plan);
    if (reading) return { ...reading, format };
  }
  return undefined;
}

/** The documents that go with a plan, from its folder. Its `reader` may be another than that of its place. */
export function companionsOf(file: string, reader?: Format): string[] {
  const folder = path.dirname(file);
  return [...new Set([formatAt(file), reader].flatMap((format) => format?.companions ?? []))]
    .flatMap((place) => findAt(folder, place))
    .map((found) => path.relative(folder, found).replaceAll(path.sep, '/'));
}

/** What a worktree needs beside a plan, even if git ignores it. From the root. */
export function filesBeside(root: string, file: string | undefined): string[] {
  if (file === undefined) return [];
  const beside = [...companionsOf(file), ...(formatAt(file)?.settings ?? [])];
  return beside.map((each) => path.relative(root, path.join(file, '..', each)));
}
