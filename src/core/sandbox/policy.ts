import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ADAPTERS } from '../agents/adapters';
import type { AgentName } from '../config/values';
import { orNothing } from '../error';
import { realPath } from '../git/project';
import { findProgram } from '../process/find';
import { CACHES, expand, KEPT, KEYCHAINS, MAC_CACHES, SECRETS } from './places';
import type { Access, Rule } from './rules';

const locate = (places: readonly string[]): string[] =>
  places.flatMap((place) => expand(place, process.env, os.homedir()) ?? []);

/** Rules for those of the paths that exist. */
export function rulesFor(access: Access, paths: string[], isFixed?: boolean): Rule[] {
  return paths
    .filter((file) => fs.existsSync(file))
    .map((file) => ({ path: realPath(file), access, isFolder: fs.statSync(file).isDirectory(), isFixed }));
}

/** A sandbox cannot make its own folders, and only what exists can be opened to it or kept from it. */
export function makeMissing(folders: string[]): void {
  // One that fails is a file, or could not be written outside the sandbox either.
  for (const folder of folders) orNothing(() => fs.mkdirSync(folder, { recursive: true }));
}

/** Makes the caches of the tools that are installed. */
export function prepareCaches(): void {
  const installed = Object.entries(CACHES).filter(([program]) => findProgram(program));
  makeMissing(locate(installed.flatMap(([, places]) => places)));
  if (findProgram('dotnet')) makeMissing(locate(['~/.dotnet/tools']));
}

/** What a process may do outside the project. It sees the state of no agent but `agent`. */
export function machineRules(agent?: AgentName): Rule[] {
  const own = agent && ADAPTERS[agent].state;
  makeMissing(locate(own?.folders ?? []));
  const states = Object.values(ADAPTERS).flatMap(({ state }) => [...state.folders, ...(state.others ?? [])]);
  return [
    ...rulesFor('write', locate([...Object.values(CACHES).flat(), ...MAC_CACHES])),
    ...rulesFor('read', locate(KEPT)),
    ...rulesFor('hidden', locate([...SECRETS, ...states])),
    ...rulesFor('write', locate(own ? [...own.folders, ...(own.others ?? []), KEYCHAINS] : [])),
    ...rulesFor('read', locate(own?.kept ?? [])),
  ];
}

/** The paths that the user's `write` names. One that is missing is made: a file if it ends in an extension. */
export function openWrites(entries: readonly string[], root: string): string[] {
  return entries.flatMap((entry) => {
    const isInShell = /^(?:~(?:\/|$)|\$\w)/.test(entry);
    const [file] = isInShell ? locate([entry.replace(/^\$HOME\b/, '~')]) : [path.resolve(root, entry)];
    if (file === undefined || fs.existsSync(file)) return file ?? [];
    const isFile = /\.[a-z]{2,}\d?$/i.test(path.extname(file)) && !entry.endsWith('/');
    fs.mkdirSync(isFile ? path.dirname(file) : file, { recursive: true });
    if (isFile) fs.writeFileSync(file, '', { flag: 'a' });
    return file;
  });
}
