import { t } from '@vscode/l10n';
import { parseJson } from '../../text/json';
import { Fault } from '../../text/source';
import { type Field, type MapNode, type Tree, treeOf, valueOf } from '../../text/tree';
import { type Box, scanChecklist } from './checklist';
import type { Syntax } from './syntax';

/** What a checklist has no words for stands in a comment, so that prose is never taken for a command. */
const EXTRAS = '<!-- ralph ';
/** `US-001: Title`, `**US-001** Title` or `[US-001] Title`. */
const LABEL = /^(?:\*\*|\[)?([A-Za-z]+-\d+[a-z]?(?:\.\d+)*)(?::\*\*|(?:\*\*|\]):?|[:：])\s*(\S.*)$/s;

function storyNode(text: string, box: Box, isUnique: (label: string) => boolean): MapNode {
  const at = box.text.lastIndexOf(EXTRAS);
  const hasExtras = at >= 0 && box.text.trimEnd().endsWith('-->');
  const heading = hasExtras ? box.text.slice(0, at) : box.text;
  const extras = hasExtras ? readExtras(box.text.trimEnd().slice(at + EXTRAS.length, -3), box.start) : [];
  const [, label, rest] = LABEL.exec(heading) ?? [];
  const isLabelled = label !== undefined && isUnique(label) && !extras.some(({ key }) => key === 'id');
  const named = isLabelled ? { id: label, title: rest } : { title: heading };
  const written = treeOf(
    { ...named, description: box.details.join('\n'), criteria: box.criteria },
    box.start,
  ) as MapNode;

  const end = text[box.mark] === ']' ? box.mark : box.mark + 1;
  const mark: Tree = {
    kind: 'scalar',
    start: box.mark,
    end,
    value: /[xX✓✔ｘ]/.test(text.slice(box.mark, end)),
  };
  const fields = [...written.fields, ...extras, { key: 'passes', start: box.mark, value: mark }];
  return { kind: 'map', start: box.start, end: box.end, fields };
}

function readExtras(source: string, offset: number): Field[] {
  try {
    const parsed = parseJson(source);
    const placed = treeOf(parsed && valueOf(parsed), offset);
    // The order of a checklist is that of its lines.
    if (placed.kind === 'map') return placed.fields.filter(({ key }) => key.toLowerCase() !== 'priority');
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
  }
  throw new Fault(
    t`Expected a JSON object in the "ralph" comment.`,
    t`Correct the comment, or remove it.`,
    offset,
  );
}

function render(story: Record<string, unknown>, indent: string, bullet: string): string {
  const { title, description, criteria, ...rest } = story as {
    title: string;
    description?: string;
    criteria?: string[];
  };
  const flat = (text: string): string => text.replace(/\s+/g, ' ').trim();
  const extras = JSON.stringify({ ...rest, passes: undefined, priority: undefined }).replace(
    /[<>]/g,
    (sign) => (sign === '<' ? '\\u003c' : '\\u003e'),
  );
  // Escaped, a line of the description cannot open a fence or a comment that would swallow the stories below.
  const details = (description ?? '')
    .split(/[\r\n]+/)
    .map((line) => flat(line).replace(/```|~~~|^<!--/, '\\$&'));
  const under = [
    ...details.filter(Boolean),
    ...(criteria ?? []).map((criterion) => `- [ ] ${flat(criterion)}`),
  ];
  // Nor can a title bring a `ralph` comment of its own.
  const head = `${indent}${bullet} [ ] ${flat(title).replaceAll('<!--', '&lt;!--')}${extras === '{}' ? '' : ` ${EXTRAS}${extras} -->`}`;
  return [head, ...under.map((line) => `${indent}${' '.repeat(bullet.length)} ${line}`)].join('\n');
}

export const markdown: Syntax = {
  create: (stories) =>
    stories
      .map(
        ({ acceptanceCriteria, ...story }) =>
          `${render({ ...story, criteria: acceptanceCriteria }, '', '-')}\n`,
      )
      .join(''),

  parse(text) {
    const { boxes, prose } = scanChecklist(text);
    const uses = new Map<string | undefined, number>();
    for (const box of boxes) {
      const label = LABEL.exec(box.text)?.[1];
      uses.set(label, (uses.get(label) ?? 0) + 1);
    }
    const items = boxes.map((box) => storyNode(text, box, (label) => uses.get(label) === 1));
    const span = { start: 0, end: text.length };
    const fields: Field[] = [
      { key: 'stories', start: 0, value: { kind: 'list', ...span, items } },
      { key: 'prose', start: 0, value: treeOf(prose.join('\n')) },
    ];
    return { tree: { kind: 'map', ...span, fields } };
  },

  parseStory(text, { start, end }) {
    const lines = text.slice(start, end);
    const [box] = scanChecklist(lines).boxes;
    return { node: box && storyNode(lines, box, () => true), origin: start };
  },

  replace: (_text, { start, end }, value) => ({ start, end, text: value ? 'x' : ' ' }),

  addField() {
    throw new Error('Every story of a checklist has its box, and its order needs no field.');
  },

  append(text, list, stories) {
    const last = list.items.at(-1) ?? list;
    const [, indent = '', bullet = '-'] =
      /^(\s*)([-*+]|\d+[.)])/.exec(text.slice(last.start, last.end)) ?? [];
    const added = stories.map((story) => `\n${render(story, indent, bullet)}`).join('');
    return [{ start: last.end, end: last.end, text: added }];
  },
};
