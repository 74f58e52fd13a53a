import fs from 'node:fs';
import path from 'node:path';
import type { Place } from '../error';
import { realPath } from '../git/project';
import { readIfPresent, replaceFile } from '../process/files';
import { decodeText, editText } from '../text/decode';
import { oneLine } from '../text/plain';

/** The project's AGENTS.md, however it is spelt. It need not exist. */
export function guideFile(root: string): string {
  const found = fs.readdirSync(root).find((name) => name.toLowerCase() === 'agents.md');
  return path.join(root, found ?? 'AGENTS.md');
}

/** Puts a lesson under "Lessons" in AGENTS.md, once, and says where it stands. */
export function addToGuide(root: string, lesson: string): Place {
  const file = realPath(guideFile(root));
  const line = `- ${oneLine(lesson, 2000)}`;
  const bytes = editText(readIfPresent(file) ?? Buffer.alloc(0), (text) => {
    if (text.split('\n').includes(line)) return text;
    const added = text.replace(/^## Lessons[ \t]*\n+/m, (heading) => `${heading}${line}\n`);
    return added === text ? `${text.trimEnd()}\n\n## Lessons\n\n${line}\n`.trimStart() : added;
  });
  replaceFile(file, bytes);
  return { file, line: decodeText(bytes).split(/\r?\n/).indexOf(line) + 1 };
}
