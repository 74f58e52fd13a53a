import path from 'node:path';
import type { Config } from '../config/config';
import type { Project } from '../git/project';

export type Access = 'write' | 'read' | 'hidden';

/** What a process may do at a real, absolute path and below it. Where no rule speaks, it may read. */
export interface Rule {
  path: string;
  access: Access;
  isFolder: boolean;
  /** The loop depends on it, so the user is not told how to lift it. */
  isFixed?: boolean;
}

export const contains = (folder: string, file: string): boolean =>
  file === folder || file.startsWith(folder.replace(/\/?$/, '/'));

/** In the order in which they apply: a deeper rule wins, and of two for one path the later. */
export function inOrder(rules: Rule[]): Rule[] {
  const depth = (rule: Rule): number => rule.path.split(path.posix.sep).filter(Boolean).length;
  return [...new Map(rules.map((rule) => [rule.path, rule])).values()].sort((a, b) => depth(a) - depth(b));
}

/** The rule that decides for `file`, of rules that are in order. */
export const ruleFor = (rules: Rule[], file: string): Rule | undefined =>
  rules.findLast((rule) => contains(rule.path, file));

/** An entry that leads out of the working tree means the same place from the worktree. */
export function anchored(sandbox: Config['sandbox'], { root, top }: Project): Config['sandbox'] {
  const anchor = (entry: string): string =>
    contains(top, path.resolve(root, entry)) ? entry : path.resolve(root, entry);
  return typeof sandbox === 'object' ? { write: sandbox.write?.map(anchor) } : sandbox;
}
