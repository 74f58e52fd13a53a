import os from 'node:os';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { realPath } from '../git/project';
import { oneLine } from '../text/plain';
import { contains, type Rule, ruleFor } from './rules';

/** A file that is mounted read-only is "busy" when it is removed, and Node misreports a recursive `mkdir`. */
const REFUSED =
  /read-only file system|resource busy(?: or locked)?|no such file or directory(?=, mkdir)|operation not permitted|読み込み専用ファイルシステム/gi;
/** The path after those words, as Node, Python and .NET give it. */
const AFTER = /^\s*[:,]\s*(?:\w+ )?['"]([^'"]+)['"](?: -> ['"]([^'"]+)['"])?/;
/** The path before them: in quotes, or else absolute, or else one word that looks like a path. */
const BEFORE = [
  /['"‘`]([^'"’`]+)['"’`][^'"’`/]*$/,
  /(?:^|[\s"])(\/[^:"]+?)\s*[:(]\s*$/,
  /([^\s:]*[./][^\s:]*):\s*$/,
];
const MAKES_FOLDER = /mkdir|create directory|ディレクトリ/i;
const REACH = 500;
/** An `rm -rf ~` is stopped a thousand times. */
const WRITES_NAMED = 3;

interface Write {
  file: string;
  isFolder: boolean;
}

/** Gives each process a reader of its output. Between them they warn once of each place where a write was stopped. */
export function watchWrites(
  root: string,
  warn?: (text: string) => void,
): (cwd: string, rules: Rule[]) => (line: string) => void {
  const named = new Set<string>();
  return (cwd, rules) => {
    let left = WRITES_NAMED;
    return (line) => {
      for (const write of left > 0 ? refusedWrites(line, cwd) : []) {
        const file = realPath(write.file);
        // Where it may write, something else refused.
        if (left === 0 || ruleFor(rules, file)?.access === 'write') continue;
        const entry = entryFor({ ...write, file }, rules, { home: realPath(os.homedir()), root });
        left--;
        if (!named.has(entry ?? file)) warn?.(stoppedWriteText(file, entry));
        named.add(entry ?? file);
      }
    };
  };
}

/** The writes that one line of output says were refused. An agent's line may hold many, as a JSON string. */
export function refusedWrites(line: string, cwd: string): Write[] {
  const unescaped = (text: string): string => text.replaceAll('\\"', '"');
  return [...line.matchAll(REFUSED)].flatMap(({ 0: words, index }) => {
    const lines = line.slice(Math.max(0, index - REACH), index).split('\\n');
    const before = unescaped(lines.at(-1) ?? '');
    const after = unescaped(line.slice(index + words.length, index + REACH).split('\\n')[0] ?? '');
    const [, first, second] = AFTER.exec(after) ?? [];
    const name = second ?? first ?? BEFORE.map((pattern) => pattern.exec(before)?.[1]).find(Boolean);
    return name ? { file: path.resolve(cwd, name), isFolder: MAKES_FOLDER.test(before + after) } : [];
  });
}

/** The entry of `write` that would allow a write which the rules stop. There is none where the rule is fixed. */
export function entryFor(
  { file, isFolder }: Write,
  rules: Rule[],
  { home, root }: { home: string; root: string },
): string | undefined {
  const rule = ruleFor(rules, file);
  if (rule?.isFixed) return undefined;
  const parent = path.dirname(file);
  // Never the whole home folder, nor one above it.
  const entry = rule?.path ?? (isFolder || contains(parent, home) ? file : parent);
  if (contains(root, entry)) return path.relative(root, entry);
  return contains(home, entry) ? `~${entry.slice(home.length)}` : entry;
}

function stoppedWriteText(file: string, entry: string | undefined): string {
  const stopped = t`The sandbox stopped a write to ${oneLine(file, 300)}.`;
  if (entry === undefined) return stopped;
  return `${stopped} ${t`To allow it, add ${JSON.stringify(oneLine(entry, 300))} to "write" under "sandbox" in .ralph/config.json.`}`;
}
