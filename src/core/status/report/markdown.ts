import { t } from '@vscode/l10n';
import { diffText } from '../../git/history';
import { findProject } from '../../journal/locate';
import { BREAK, disarm, inert } from '../../text/inert';
import { oneLine } from '../../text/plain';
import { harmless } from '../terminal/line';
import { iterationLabel } from '../wording';
import type { Chart, Report } from './build';
import type { Item } from './item';

/** A pull request's description holds 65,536 characters, which one rewritten test file could use up. */
const BLOCK_LINES = 150;

/** The report as a pull request's description. `diffs` holds the text of the diffs to show in full. */
export function reportMarkdown(report: Report, diffs?: ReadonlyMap<Item, string>): string {
  const facts = report.facts.map(({ label, value }) => `- ${escape(label)}: ${escape(value)}`);
  const blocks = [
    `# ${escape(report.title)}`,
    ...report.summary.map(escape),
    ...report.sections.flatMap(({ title, intro = '', items }) => [
      `## ${escape(title)}`,
      escape(intro),
      items
        .map((item) => listItem(item, diffs?.get(item)))
        .join('\n')
        .trimEnd(),
    ]),
    ...(facts.length > 0 ? [`## ${t`The run`}`, facts.join('\n')] : []),
    ...report.charts.map(mermaid),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function listItem(item: Item, diff: string | undefined): string {
  const head = [
    `**${escape(item.title)}**`,
    escape(item.facts ?? ''),
    item.diff && link(item.commit ?? item.diff.commitish),
  ];
  const body = [
    escape(item.text ?? ''),
    item.shown?.map((fact) => `- ${escape(fact)}`).join('\n'),
    // A squash merge may make a commit message of all this, and that knows no fences.
    fenced('text', disarm(item.quotes?.join('\n') ?? '')),
    item.account && `${t`The agent says:`}\n\n${fenced('text', disarm(item.account))}`,
    item.checklist?.map((criterion) => `- [ ] ${escape(criterion)}`).join('\n'),
    fenced('diff', inert(diff ?? '')),
    fenced('sh', item.commands?.join('\n')),
  ].filter(Boolean);
  const text = [head.filter(Boolean).join(' · '), ...body].join('\n\n').replace(/\n(?!\n)/g, '\n  ');
  return `- ${text}${body.length > 0 ? '\n' : ''}`;
}

/** Hosts link a bare commit id to its diff. A ref exists only in this repository. */
const link = (commitish: string): string =>
  /^[0-9a-f]{40,64}$/.test(commitish)
    ? commitish.slice(0, 10)
    : `\`${oneLine(commitish).replaceAll('`', '')}\``;

const CODE_SPAN = /((?<!`)`[^`]+`(?!`))/;
const MARKUP = /[\\`*[\]<>|~&$#]|(?<![a-z\d])_|_(?![a-z\d])|^[-+=]|(?<=^\d+)[.)](?= |$)/gi;

/** Text that stays text: no markup but code spans, and nothing that mentions a person or closes an issue. */
function escape(text: string): string {
  const escapeProse = (prose: string): string =>
    prose
      .replace(MARKUP, '\\$&')
      .replace(/:(?=\/\/)/g, `:${BREAK}`)
      .replaceAll(BREAK, '&#8203;');
  return inert(harmless(oneLine(text, 4000)))
    .split(CODE_SPAN)
    .map((part, index) => (index % 2 === 1 ? part : escapeProse(part)))
    .join('');
}

function fenced(language: string, text = ''): string {
  if (!text.trim()) return '';
  const lines = harmless(text).trimEnd().split('\n');
  const more = lines.length > BLOCK_LINES ? [t`… and ${lines.length - BLOCK_LINES} more lines`] : [];
  const body = [...lines.slice(0, BLOCK_LINES), ...more].join('\n');
  const longest = (body.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${body}\n${fence}`;
}

function mermaid({ title, points }: Chart): string {
  const values = points.map(({ value }) => value);
  return [
    '```mermaid',
    'xychart-beta',
    `  title "${title}"`,
    `  x-axis "${t`After iteration`}" [${points.map(({ iteration }) => `"${iterationLabel(iteration)}"`).join(', ')}]`,
    `  y-axis 0 --> ${Math.max(...values)}`,
    `  line [${values.join(', ')}]`,
    '```',
  ].join('\n');
}

/** The diffs that head a report. */
export async function changedTestDiffs(report: Report, cwd: string): Promise<Map<Item, string>> {
  const diffs = new Map<Item, string>();
  for (const item of report.sections.find(({ kind }) => kind === 'tests-changed')?.items ?? []) {
    if (!item.diff) continue;
    const { commitish, files } = item.diff;
    // The user may have deleted the ref. The report still names the files.
    diffs.set(item, await diffText(findProject(cwd), commitish, files).catch(() => ''));
  }
  return diffs;
}
