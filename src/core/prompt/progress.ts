import { oneLine, plain } from '../text/plain';

export const EMPTY_PROGRESS = '# Progress\n\n## Guardrails\n\n## Log\n\n';

const TAIL_LINES = 40;
const HEADING = /^\uFEFF?##[ \t]+Guardrails[ \t]*\r?$/im;
/** Where other tools' progress files keep what every iteration must know. */
const PATTERNS = /^##[ \t]+Codebase Patterns[ \t]*$/im;
/** The next heading ends the section. So does the loop's own log line, in a file that has no heading for it. */
const SECTION_END = /^(#{1,2}[ \t]|- \d{4}-\d\d-\d\d \d\d:\d\d )/m;

function findSection(
  text: string,
  title: RegExp,
): { heading: number; start: number; end: number } | undefined {
  const match = title.exec(text);
  if (!match) return undefined;
  const start = match.index + match[0].length;
  const length = text.slice(start).search(SECTION_END);
  return { heading: match.index, start, end: length < 0 ? text.length : start + length };
}

/** The rules that go into every prompt, and the last lines of the rest. */
export function readProgress(text: string): { guardrails: string; tail: string } {
  let rest = plain(text).replace(/^\uFEFF/, '');
  const rules: string[] = [];
  for (const title of [HEADING, PATTERNS]) {
    const { heading, start, end } = findSection(rest, title) ?? { heading: 0, start: 0, end: 0 };
    rules.push(rest.slice(start, end).trim());
    rest = rest.slice(0, heading) + rest.slice(end);
  }
  const log = rest.replace(/^(# Progress|## Log)$/gm, '').trim();
  return { guardrails: rules.join('\n').trim(), tail: log.split('\n').slice(-TAIL_LINES).join('\n') };
}

/** One line of the log, with its line end. The time is UTC, as the file is shared through git. */
export function progressLine(o: { id: string; title: string; what: string; date: Date }): string {
  const time = o.date.toISOString().slice(0, 16).replace('T', ' ');
  return `- ${time} ${oneLine(o.id)} ${oneLine(o.title)}: ${oneLine(o.what, 500)}\n`;
}

/** The progress file with one more rule. Everything else in it stays as it is. */
export function addGuardrail(text: string, rule: string): string {
  const file = text.trim() ? text : EMPTY_PROGRESS;
  const eol = file.includes('\r\n') ? '\r\n' : '\n';
  const line = `- ${oneLine(rule, 2000)}`;
  const section = findSection(file, HEADING);
  if (!section) return [file.trimEnd(), '## Guardrails', line, '## Log', ''].join(eol + eol);
  const rules = file.slice(section.start, section.end).trim();
  if (rules.split(/\r?\n/).includes(line)) return file;
  const head = file.slice(0, section.end).trimEnd();
  return (
    head + (rules ? eol : eol + eol) + line + eol + eol + (file.slice(section.end) || `## Log${eol}${eol}`)
  );
}
