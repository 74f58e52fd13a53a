import fs from 'node:fs';
import path from 'node:path';
import { type HostName, HOSTS, launcherOf } from '../../agents/chat/hosts';
import { excludeState } from '../../agents/chat/state-file';
import { loadConfig } from '../../config/load';
import { findRepository } from '../../git/project';
import { readIfPresent, removePath, replaceFile } from '../../process/files';
import { editText } from '../../text/decode';
import { Source } from '../../text/source';
import { type Document, documentsFor, type Fence, formerDocuments } from './documents';
import { withHooks, withoutHooks } from './hook-file';
import { installRuntime, shellLauncher, windowsLauncher } from './runtime';

/** Paths from the root. */
export interface Installation {
  changed: string[];
  /** Files of the user's that stand where ours would. */
  kept: string[];
}

const MARK = 'Written by ralph-loop init --chat. Delete this line to keep your own edits.';

function render({ front, body }: Document): string {
  const scalar = (value: string | boolean): string =>
    /^[a-z][\w ,.-]*$/i.test(String(value)) ? String(value) : JSON.stringify(value);
  const fields = Object.entries(front).map(([key, value]) => `${key}: ${scalar(value)}\n`);
  return `---\n${fields.join('')}---\n\n${body}\n\n<!-- ${MARK} -->\n`;
}

function filesFor(root: string, host: HostName, fence: Fence): [string, string][] {
  const { folder } = HOSTS[host];
  const former = formerDocuments(host).filter((each) => fs.existsSync(path.join(root, folder, each.path)));
  const documents = [...documentsFor(host, fence), ...former];
  return [
    [launcherOf(host), shellLauncher(MARK)],
    [`${launcherOf(host)}.cmd`, windowsLauncher(MARK)],
    // Each launcher needs its own line ends, whichever system checks it out.
    [`${folder}/hooks/.gitattributes`, `# ${MARK}\n/ralph-loop -text\n/ralph-loop.cmd -text\n`],
    ...documents.map((each): [string, string] => [`${folder}/${each.path}`, render(each)]),
  ];
}

/** Installs the hooks, commands, subagents, skill and rule. `dist` holds the CLI. Twice is the same as once. */
export function installChat(root: string, host: HostName, dist: string, settings?: unknown): Installation {
  const files = filesFor(root, host, loadConfig(root, {}, settings));
  const hooks = editHookFile(root, host, withHooks);
  installRuntime(dist);
  const repository = findRepository(root);
  if (repository) excludeState(repository);
  const installation = apply(root, host, files, hooks);
  fs.chmodSync(path.join(root, launcherOf(host)), 0o755);
  return installation;
}

export function removeChat(root: string, host: HostName): Installation {
  const files = filesFor(root, host, { protect: [] }).map(([file]): [string, undefined] => [file, undefined]);
  return apply(root, host, files, editHookFile(root, host, withoutHooks));
}

/** The hook file as it is to be. It is read first, so that a fault in it stops everything. */
function editHookFile(
  root: string,
  host: HostName,
  edit: (text: string, host: HostName) => string | undefined,
): Buffer | undefined {
  const file = path.join(root, HOSTS[host].hookFile);
  const bytes = readIfPresent(file);
  const existing = bytes ?? Buffer.alloc(0);
  const text = Source.of(file, existing).read('config', (old) => edit(old, host));
  return text === undefined || (!bytes && !text) ? undefined : editText(existing, () => text);
}

function apply(
  root: string,
  host: HostName,
  files: [string, string | undefined][],
  hooks: Buffer | undefined,
): Installation {
  const isOurs = (file: string): boolean => readIfPresent(path.join(root, file))?.includes(MARK) ?? true;
  const kept = files.map(([file]) => file).filter((file) => !isOurs(file));
  const wanted = [...files.filter(([file]) => !kept.includes(file)), [HOSTS[host].hookFile, hooks] as const];
  const changed = wanted.filter(([file, content]) => put(root, file, content)).map(([file]) => file);
  return { changed, kept };
}

/** Makes the file hold `content`, or removes it and the folders that this leaves empty. Says whether it had to. */
function put(root: string, name: string, content: Buffer | string | undefined): boolean {
  const file = path.join(root, name);
  const bytes = readIfPresent(file);
  if (content === undefined ? !bytes : bytes?.equals(Buffer.from(content))) return false;
  if (content === undefined) removeWithFolders(root, name);
  else replaceFile(file, content);
  return true;
}

function removeWithFolders(root: string, name: string): void {
  removePath(path.join(root, name));
  const [parent, folder] = [path.dirname(name), path.join(root, name, '..')];
  if (parent !== '.' && fs.lstatSync(folder).isDirectory() && fs.readdirSync(folder).length === 0)
    removeWithFolders(root, parent);
}
