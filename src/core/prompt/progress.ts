import { oneLine, plain } from '../text/plain';

export const EMPTY_PROGRESS = '# Progress\n\n## Guardrails\n\n## Log\n\n';

const TAIL_LINES = 40;
const LESSON_LENGTH = 400;

/** The sections that are no part of the log. */
const SECTIONS = {
  guardrails: 'Guardrails',
  // Where other tools' progress files keep what every iteration must know.
  patterns: 'Codebase Patterns',
  lessons: 'Lessons',
  rejected: 'Notes of rejected attempts',
};
type Name = keyof typeof SECTIONS;
const NAMES = Object.keys(SECTIONS) as Name[];

/** The next heading ends the section. So does the loop's own log line, in a file that has no heading for it. */
const SECTION_END = /^(#{1,2}[ \t]|- \d{4}-\d\d-\d\d \d\d:\d\d )/m;

function findSection(
  text: string,
  title: string,
): { heading: number; start: number; end: number } | undefined {
  const match = new RegExp(`^\uFEFF?##[ \\t]+${title}[ \\t]*\\r?$`, 'im').exec(text);
  if (!match) return undefined;
  const start = match.index + match[0].length;
  const length = text.slice(start).search(SECTION_END);
  return { heading: match.index, start, end: length < 0 ? text.length : start + length };
}

function partsOf(text: string): Record<Name | 'log', string> {
  let rest = plain(text).replace(/^\uFEFF/, '');
  const parts = { guardrails: '', patterns: '', lessons: '', rejected: '' };
  for (const name of NAMES) {
    const { heading, start, end } = findSection(rest, SECTIONS[name]) ?? { heading: 0, start: 0, end: 0 };
    parts[name] = rest.slice(start, end).trim();
    rest = rest.slice(0, heading) + rest.slice(end);
  }
  return { ...parts, log: rest.replace(/^(# Progress|## Log)$/gm, '').trim() };
}

const linesOf = (text: string): string[] => text.split(/\r?\n/).filter((line) => line.trim());
const withoutBullet = (line: string): string => line.replace(/^\s*[-*] /, '').trim();

function newLines(before: string, after: string): string[] {
  const known = new Set(linesOf(before));
  return linesOf(after).filter((line) => !known.has(line));
}

/** The rules and lessons that go into every prompt, and the last lines of the log. */
export function readProgress(text: string): { guardrails: string; lessons: string[]; tail: string } {
  const { guardrails, patterns, lessons, log } = partsOf(text);
  return {
    guardrails: `${guardrails}\n${patterns}`.trim(),
    lessons: linesOf(lessons).map(withoutBullet),
    tail: log.split('\n').slice(-TAIL_LINES).join('\n'),
  };
}

/** One line of the log, with its line end. The time is UTC, as the file is shared through git. */
export function progressLine(o: { id: string; title: string; what: string; date: Date }): string {
  const time = o.date.toISOString().slice(0, 16).replace('T', ' ');
  return `- ${time} ${oneLine(o.id)} ${oneLine(o.title)}: ${oneLine(o.what, 500)}\n`;
}

/** The progress file with those of `lines` that the section lacks. Everything else in it stays as it is. */
function addTo(text: string, name: Name, lines: string[]): string {
  const file = text.trim() ? text : EMPTY_PROGRESS;
  const eol = file.includes('\r\n') ? '\r\n' : '\n';
  const section = findSection(file, SECTIONS[name]);
  const present = section ? file.slice(section.start, section.end).trim() : '';
  const added = [...new Set(newLines(present, lines.join('\n')))];
  if (added.length === 0) return text;
  const at = section?.end ?? findSection(file, 'Log')?.heading ?? file.length;
  const head = [file.slice(0, at).trimEnd(), !section && `## ${SECTIONS[name]}`]
    .filter(Boolean)
    .join(eol + eol);
  const rest = file.slice(at) || `## Log${eol}${eol}`;
  return head + (present ? eol : eol + eol) + added.join(eol) + eol + eol + rest;
}

export const addGuardrail = (text: string, rule: string): string =>
  addTo(text, 'guardrails', [`- ${oneLine(rule, 2000)}`]);

export const addLessons = (text: string, lessons: string[]): string =>
  addTo(
    text,
    'lessons',
    lessons.map((lesson) => `- ${oneLine(lesson, LESSON_LENGTH)}`),
  );

/** `text` with the guardrails and lessons of `before` that it has lost. */
export function restoreRules(before: string, text: string): string {
  const { guardrails, lessons } = readProgress(before);
  const lost = (lines: string[]): string[] => lines.filter((line) => !text.includes(line.trim()));
  return addLessons(lost(linesOf(guardrails)).map(withoutBullet).reduce(addGuardrail, text), lost(lessons));
}

/** The lines that the log has gained. */
export const newNotes = (before: string, after: string): string[] => newLines(before, partsOf(after).log);

/** Moves `notes` out of the log, to where no prompt reads them. They are quoted, as some are headings. */
export function setNotesAside(text: string, notes: string[]): string {
  const moved = new Set(notes);
  const rest = text.split('\n').filter((line) => !moved.has(plain(line).replace(/\n$/, '')));
  return addTo(
    rest.join('\n'),
    'rejected',
    notes.map((note) => `> ${note}`),
  );
}

/** `text` with what a copy of the file has gained between `before` and `after`, each line in its section. */
export function mergeProgress(text: string, before: string, after: string): string {
  const parts = partsOf(after);
  const merged = NAMES.reduce((all, name) => addTo(all, name, newLines(before, parts[name])), text);
  const notes = newLines(before, parts.log).map((note) => `${note}\n`);
  return notes.length > 0 ? (merged || EMPTY_PROGRESS).replace(/(?<!\n)$/, '\n') + notes.join('') : merged;
}
