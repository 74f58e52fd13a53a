import fs from 'node:fs';
import path from 'node:path';
import type { Place } from '../error';
import { realPath } from '../git/project';
import { GUIDE_FILE } from '../prompt/guide';
import { decodeText } from '../text/decode';
import { oneLine } from '../text/plain';
import { editFile } from './files';

/** The project's AGENTS.md, however it is spelt. It need not exist. */
export function guideFile(root: string): string {
  const found = fs.readdirSync(root).find((name) => name.toLowerCase() === 'agents.md');
  return path.join(root, found ?? GUIDE_FILE);
}

/** Puts a lesson under "Lessons" in AGENTS.md, once, and says where it stands. */
export function addToGuide(root: string, lesson: string): Place {
  const file = realPath(guideFile(root));
  const line = `- ${oneLine(lesson, 2000)}`;
  editFile(file, (text) => {
    if (text.split('\n').includes(line)) return text;
    const added = text.replace(/^## Lessons[ \t]*\n+/m, (heading) => `${heading}${line}\n`);
    return added === text ? `${text.trimEnd()}\n\n## Lessons\n\n${line}\n`.trimStart() : added;
  });
  return { file, line: decodeText(fs.readFileSync(file)).split(/\r?\n/).indexOf(line) + 1 };
}
