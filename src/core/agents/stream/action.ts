import path from 'node:path';
import { oneLine } from '../../text/plain';
import type { Tool } from '../adapter';
import type { AgentAction } from '../reply';

/** The CLIs' names for their tools. */
const KINDS: [AgentAction['kind'], RegExp][] = [
  ['run', /^(bash|shell|powershell|run_shell_command)$/i],
  ['edit', /^(write|write_file|create|edit|multiedit|notebookedit|replace|delete|patch|apply_patch)$/i],
  ['read', /^(read|read_file|view)$/i],
];
const PATH_KEYS = ['file_path', 'filePath', 'notebook_path', 'path', 'dir_path'];
const SUBJECT_KEYS = ['command', 'pattern', 'globPattern', 'query', 'url'];

/** `label` makes sense without `kind`: the command, or the tool with what it was used on. */
export function toolAction({ name = '', input }: Tool, root: string): AgentAction & { label: string } {
  const first = (keys: string[]): string | undefined => keys.map((key) => input?.text(key)).find(Boolean);
  const file = first(PATH_KEYS);
  const subject = first(SUBJECT_KEYS) ?? (file && shorten(file, root));
  const kind = KINDS.find(([, names]) => names.test(name))?.[0] ?? 'tool';
  const label = oneLine(kind === 'run' && subject ? subject : `${name} ${subject ?? ''}`);
  return { kind, text: kind === 'tool' || !subject ? label : oneLine(subject), label };
}

function shorten(file: string, root: string): string {
  const relative = path.relative(root, path.resolve(root, file));
  return relative.startsWith('..') ? file : relative.replaceAll(path.sep, '/') || '.';
}
