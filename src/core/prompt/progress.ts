import { oneLine, plain } from '../text/plain';

export const EMPTY_PROGRESS = '# Progress\n\n## Guardrails\n\n## Log\n\n';

const TAIL_LINES = 40;
const HEADING = /^\uFEFF?##[ \t]+Guardrails[ \t]*\r?$/im;
/** The next heading ends the section. So does the loop's own log line, in a file that has no heading for it. */
const SECTION_END = /^(#{1,2}[ \t]|- \d{4}-\d\d-\d\d \d\d:\d\d )/m;

function findGuardrails(text: string): { heading: number; start: number; end: number } | undefined {
  const match = HEADING.exec(text);
  if (!match) return undefined;
  const start = match.index + match[0].length;
  const length = text.slice(start).search(SECTION_END);
  return { heading: match.index, start, end: length < 0 ? text.length : start + length };
}

/** The rules that go into every prompt, and the last lines of the rest. */
export function readProgress(text: string): { guardrails: string; tail: string } {
  const clean = plain(text).replace(/^\uFEFF/, '');
  const { heading, start, end } = findGuardrails(clean) ?? { heading: 0, start: 0, end: 0 };
  const rest = (clean.slice(0, heading) + clean.slice(end)).replace(/^(# Progress|## Log)$/gm, '').trim();
  return { guardrails: clean.slice(start, end).trim(), tail: rest.split('\n').slice(-TAIL_LINES).join('\n') };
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
  const section = findGuardrails(file);
  if (!section) return [file.trimEnd(), '## Guardrails', line, '## Log', ''].join(eol + eol);
  const rules = file.slice(section.start, section.end).trim();
  if (rules.split(/\r?\n/).includes(line)) return file;
  const head = file.slice(0, section.end).trimEnd();
  return (
    head + (rules ? eol : eol + eol) + line + eol + eol + (file.slice(section.end) || `## Log${eol}${eol}`)
  );
}
