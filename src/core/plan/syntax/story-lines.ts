import { t } from '@vscode/l10n';
import { orNothing } from '../../error';
import { parseJson } from '../../text/json';
import { listed } from '../../text/list';
import { Fault, type Span } from '../../text/source';
import { type Field, type MapNode, treeOf, valueOf } from '../../text/tree';
import type { NewStory, Story } from '../plan';
import { filled, loopKeys } from '../story/write';

// What Markdown has no words for stands in a `ralph` comment, so that prose is never taken for a command.

/** As people type and paste it. In any other spelling than ours, only a brace tells it from a remark. */
const OPENING = /<!-- ralph |<!--\s*[Rr]alph[\s:]*(?=\{)/g;
const CODE = /```[^]*?```|`.*?`/g;

/** A story's first line without its comment, and the keys of that as a map over the whole story. */
export function splitExtras(line: string, { start, end }: Span): { title: string; node: MapNode } {
  const last = line.trimEnd().endsWith('-->') ? [...line.matchAll(OPENING)].at(-1) : undefined;
  const fields = last ? readExtras(line.trimEnd().slice(last.index + last[0].length, -3), start) : [];
  return { title: line.slice(0, last?.index), node: { kind: 'map', start, end, fields } };
}

/** A warning for the stories that have such a comment anywhere else, and so would close without its `verify`. */
export function strayExtras(stories: readonly Story[]): string[] {
  const hasOne = ({ title, description, criteria }: Story): boolean =>
    [title, description, ...criteria].join('\n').replace(CODE, '').search(OPENING) >= 0;
  const lines = listed(stories.filter(hasOne).map(({ line }) => String(line)));
  if (!lines) return [];
  return [
    t`A "ralph" comment counts only at the end of a story's first line. Move it there, in the stories on these lines: ${lines}`,
  ];
}

function readExtras(source: string, offset: number): Field[] {
  const fields = orNothing(() => parseJson(source));
  if (fields?.kind !== 'map') {
    const remedy = t`Correct the comment, or remove it.`;
    throw new Fault(t`Expected a JSON object in the "ralph" comment.`, remedy, offset);
  }
  const placed = treeOf(valueOf(fields), offset) as MapNode;
  // The order of a Markdown plan is that of its lines.
  return placed.fields.filter(({ key }) => key.toLowerCase() !== 'priority');
}

/** No text of a story may open a comment: it could be a `ralph` one, or swallow the stories below. */
const flat = (text: string): string => text.replace(/\s+/g, ' ').trim().replaceAll('<!--', '&lt;!--');

/** A story as Markdown text. `head` has its title, and a comment with all that is not prose, and with `id`. */
export function storyLines(
  story: NewStory,
  id?: string,
): { head: string; details: string[]; criteria: string[] } {
  const { title, description = '', criteria = [], dependsOn } = story;
  const extras = JSON.stringify(filled({ id, dependsOn, ...loopKeys(story) }))
    .replaceAll('<', '\\u003c')
    .replaceAll('>', '\\u003e');
  // Escaped, a line of the description cannot be a fence, a heading, a box or a status.
  const details = description
    .split(/[\r\n]+/)
    .map((line) => flat(line).replace(/```|~~~|^#|^\*\*|(?<=^[-*+\d.) ]+)\[/, '\\$&'));
  return {
    head: flat(title) + (extras === '{}' ? '' : ` <!-- ralph ${extras} -->`),
    details: details.filter(Boolean),
    criteria: criteria.map(flat),
  };
}

/** A story as an item of a list. `lead` is its indentation and bullet, `label` goes before its title, and `bullet` before each criterion. */
export function storyItem(story: NewStory, lead: string, label: string, bullet: string, id?: string): string {
  const { head, details, criteria } = storyLines(story, id);
  const under = [...details, ...criteria.map((text) => bullet + text)];
  return [`${lead} [ ] ${label}${head}`, ...under].join(`\n${lead.replace(/\S/g, ' ')} `);
}

/** The indentation and the bullet of the item that begins at `offset`. */
export const leadAt = (text: string, offset: number): string =>
  /^\s*(?:[-*+]|\d+[.)])/.exec(text.slice(offset))?.[0] ?? '-';
