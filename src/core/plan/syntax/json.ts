import { parseJson } from '../../text/json';
import { endOfLine, lineBefore } from '../../text/source';
import type { Syntax } from './syntax';

/** The indentation of what stands at `offset`, if it is the first thing on its line. */
function indentAt(text: string, offset: number): string | undefined {
  const before = lineBefore(text, offset);
  return before.trim() === '' ? before : undefined;
}

export const json: Syntax = {
  create: (stories) => `${JSON.stringify(stories, null, 2)}\n`,

  parse: (text) => ({ tree: parseJson(text) }),

  replace: (_text, { start, end }, value) => ({ start, end, text: JSON.stringify(value) }),

  // Before the last field, so that no other line needs a comma.
  addField(text, map, key, value) {
    const field = `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
    const start = map.fields.at(-1)?.start;
    if (start === undefined) return { start: map.start + 1, end: map.start + 1, text: field };
    const indent = indentAt(text, start);
    return { start, end: start, text: indent === undefined ? `${field}, ` : `${field},\n${indent}` };
  },

  append(text, list, stories) {
    const last = list.items.at(-1) ?? list;
    const outer = /^[ \t]*/.exec(lineBefore(text, last.start))?.[0] ?? '';
    const inner = last.kind === 'map' && last.fields[0] ? indentAt(text, last.fields[0].start) : undefined;
    const step = inner?.slice(outer.length) ?? '';
    const gap = indentAt(text, last.start) === undefined ? ' ' : `\n${outer}`;
    const added = stories
      .map((story) => gap + JSON.stringify(story, null, step).replaceAll('\n', `\n${outer}`))
      .join(',');

    // A comment beside the last story stays beside it.
    const end = endOfLine(text, last.end);
    const comment = /^\s*(,?)\s*\/\//.exec(text.slice(last.end, end));
    if (!comment || gap === ' ') return [{ start: last.end, end: last.end, text: `,${added}` }];
    return [
      { start: last.end, end: last.end, text: comment[1] ? '' : ',' },
      { start: end, end, text: added },
    ];
  },
};
