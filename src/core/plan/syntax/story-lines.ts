import { t } from '@vscode/l10n';
import { orNothing } from '../../error';
import { parseJson } from '../../text/json';
import { listed } from '../../text/list';
import { Fault } from '../../text/source';
import { type Field, type MapNode, treeOf, valueOf } from '../../text/tree';
import type { Story } from '../plan';

/** What Markdown has no words for stands in a comment, so that prose is never taken for a command. */
const EXTRAS = '<!-- ralph ';
/** The same as people type and paste it. In any other spelling than ours, only a brace tells it from a remark. */
const OPENING = /<!-- ralph |<!--\s*[Rr]alph[\s:]*(?=\{)/g;

/** A story's first line without its `ralph` comment, and the fields of that. */
export function splitExtras(line: string, offset: number): { text: string; extras: Field[] } {
  const last = [...line.matchAll(OPENING)].at(-1);
  if (!last || !line.trimEnd().endsWith('-->')) return { text: line, extras: [] };
  const comment = line.trimEnd().slice(last.index + last[0].length, -3);
  return { text: line.slice(0, last.index), extras: readExtras(comment, offset) };
}

/** A warning for the stories that have such a comment anywhere else, and so would close without its `verify`. */
export function strayExtras(stories: readonly Story[]): string[] {
  const lines = stories
    .filter(
      ({ title, description, criteria }) =>
        [title, description, ...criteria]
          .join('\n')
          .replace(/```[^]*?```|`.*?`/g, '')
          .search(OPENING) >= 0,
    )
    .map(({ line }) => String(line));
  return lines.length > 0
    ? [
        t`A "ralph" comment counts only at the end of a story's first line. Move it there, in the stories on these lines: ${listed(lines)}`,
      ]
    : [];
}

function readExtras(source: string, offset: number): Field[] {
  const fields = orNothing(() => parseJson(source));
  if (fields?.kind !== 'map')
    throw new Fault(
      t`Expected a JSON object in the "ralph" comment.`,
      t`Correct the comment, or remove it.`,
      offset,
    );
  const placed = treeOf(valueOf(fields), offset) as MapNode;
  // The order of a Markdown plan is that of its lines.
  return placed.fields.filter(({ key }) => key.toLowerCase() !== 'priority');
}

/** A story as data, with the keys of a new plan. */
export interface StoryData {
  id?: string;
  title: string;
  description?: string;
  acceptanceCriteria?: string[];
  dependsOn?: string[];
  [key: string]: unknown;
}

/** No text of a story may open a comment: it could be a `ralph` one, or swallow the stories below. */
const flat = (text: string): string => text.replace(/\s+/g, ' ').trim().replaceAll('<!--', '&lt;!--');

/** A story as Markdown text. `head` has its title, and a comment with all that is not prose. */
export function storyLines(story: StoryData): { head: string; details: string[]; criteria: string[] } {
  const { title, description = '', acceptanceCriteria = [], ...rest } = story;
  const extras = JSON.stringify({ ...rest, passes: undefined, priority: undefined }).replace(
    /[<>]/g,
    (sign) => (sign === '<' ? '\\u003c' : '\\u003e'),
  );
  // Escaped, a line of the description cannot be a fence, a heading, a box or a status.
  const details = description
    .split(/[\r\n]+/)
    .map((line) => flat(line).replace(/```|~~~|^#|^\*\*|(?<=^[-*+\d.) ]+)\[/, '\\$&'));
  return {
    head: flat(title) + (extras === '{}' ? '' : ` ${EXTRAS}${extras} -->`),
    details: details.filter(Boolean),
    criteria: acceptanceCriteria.map(flat),
  };
}

/** A story as an item of a list. `lead` is its indentation and bullet, and `label` goes before its title. */
export function storyItem(story: StoryData, lead: string, label: string, criterion: string): string {
  const { head, details, criteria } = storyLines(story);
  const under = [...details, ...criteria.map((text) => criterion + text)];
  return [`${lead} [ ] ${label}${head}`, ...under.map((line) => `${lead.replace(/\S/g, ' ')} ${line}`)].join(
    '\n',
  );
}

/** The indentation and the bullet of the item that begins at `offset`. */
export const leadAt = (text: string, offset: number): string =>
  /^\s*(?:[-*+]|\d+[.)])/.exec(text.slice(offset))?.[0] ?? '-';
