import { posix } from 'node:path';
import type { Verifier } from '../../config/config';
import { orNothing } from '../../error';
import type { Change, Sides } from '../../git/change';
import { savedLike, sourceText } from '../source-text';
import { withInlineTests } from './manifests/blocks';
import { manifestFormat } from './manifests/formats';
import { findLoadedHelpers } from './new-helpers';
import { Reach } from './scripts/reach';
import { isSettingsFile } from './settings/files';
import { isFixture, isTestFile } from './tests';

/** A changed file that the checks consist of. */
export interface Original {
  path: string;
  kind: 'test' | 'settings' | 'script';
  /** What must stand there for the second run. Undefined means no such file. */
  content: Buffer | undefined;
}

interface Work extends Sides {
  /** Only those that could start before the work. */
  verifiers: Verifier[];
  /** Files that the story is about. They are never scripts. */
  subjects: string[];
}

/** How a file bears on the checks. Without `restore` it does so as a whole. */
interface Part {
  kind: Original['kind'];
  restore?: (before: string, after: string) => string;
  optional?: boolean;
}

function partOf({ path, kind }: Change, reach: Reach): Part | undefined {
  const format = manifestFormat(path);
  if (isFixture(path)) return kind === 'added' ? undefined : { kind: 'test' };
  if (format) {
    const { optional, restore } = format;
    const called = reach.called.get(path) ?? new Set<string>();
    return { kind: 'settings', optional, restore: (old, now) => restore(old, now, called) };
  }
  if (isSettingsFile(path) || (reach.settings.has(path) && kind !== 'added')) return { kind: 'settings' };
  if (kind === 'added') return undefined;
  if (isTestFile(path)) return { kind: 'test' };
  if (reach.scripts.has(path)) return { kind: 'script' };
  return path.endsWith('.rs') && kind === 'modified' ? { kind: 'test', restore: withInlineTests } : undefined;
}

/** The file as it is `now`, with its `old` checks. One with no parts, or unreadable, goes back whole. */
function merged(old: Buffer | undefined, now: Buffer, { restore, optional }: Part): Buffer | undefined {
  const restored = orNothing(() => restore?.(sourceText(old), sourceText(now)));
  if (restored === sourceText(now)) return now;
  return restored === undefined || (optional && !old) ? old : savedLike(now, restored);
}

/** A moved test must not stand in both places: Go, C# and pytest refuse the duplicate. */
async function movedTests(originals: Original[], { changes, after }: Work): Promise<Original[]> {
  const deleted = new Set(changes.filter(({ kind }) => kind === 'deleted').map(({ path }) => path));
  const gone = originals.filter(({ path, kind }) => kind === 'test' && deleted.has(path));
  if (gone.length === 0) return [];
  const moved: Original[] = [];
  for (const { path, kind } of changes) {
    if (kind !== 'added' || !isTestFile(path)) continue;
    const now = await after.read(path);
    if (now?.length && gone.some(({ content }) => content?.equals(now)))
      moved.push({ path, kind: 'test', content: undefined });
  }
  return moved;
}

function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' || folder.endsWith('..') ? [] : [folder, ...foldersAbove(folder)];
}

/** New settings in a folder that held nothing before belong to a new sub-project, which had no checks. */
async function withoutNewProjects(originals: Original[], { changes, before }: Work): Promise<Original[]> {
  const added = new Set(changes.filter(({ kind }) => kind === 'added').map(({ path }) => path));
  // `.cargo/config.toml` governs the folder that holds `.cargo`.
  const folderOf = ({ path, kind }: Original): string | undefined =>
    kind === 'settings' && added.has(path)
      ? foldersAbove(path).find((folder) => !/(^|\/)\.\w+$/.test(folder))
      : undefined;
  if (!originals.some(folderOf)) return originals;
  const existing = await before.list();
  return originals.filter((original) => {
    const folder = folderOf(original);
    return folder === undefined || existing.some((path) => path.startsWith(`${folder}/`));
  });
}

/** The changed files that the checks consist of, each as it must be for the checks to be the old ones. */
export async function findOriginals(work: Work): Promise<Original[]> {
  const { changes, verifiers } = work;
  if (changes.length === 0) return [];
  const folders = new Set(changes.flatMap(({ path }) => foldersAbove(path)));
  const reach = new Reach(work.before, work.subjects, [...folders]);
  for (const verifier of verifiers) if ('run' in verifier) await reach.followShell(verifier.run);

  const originals: Original[] = [];
  for (const change of changes) {
    const part = partOf(change, reach);
    if (!part || (part.kind === 'settings' && verifiers.length === 0)) continue;
    const old = change.kind === 'added' ? undefined : await work.before.read(change.path);
    const now = change.kind === 'deleted' ? undefined : await work.after.read(change.path);
    const content = now ? merged(old, now, part) : old;
    const isSame = content && now ? content.equals(now) : content === now;
    if (!isSame) originals.push({ path: change.path, kind: part.kind, content });
  }
  const found = [...(await withoutNewProjects(originals, work)), ...(await movedTests(originals, work))];
  const helpers =
    verifiers.length > 0 ? await findLoadedHelpers(work, [...reach.scripts, ...reach.settings]) : [];
  // As settings, because `testEdits: forbid` is about the tests that existed.
  for (const path of helpers) {
    if (!work.subjects.includes(path) && !found.some((original) => original.path === path))
      found.push({ path, kind: 'settings', content: undefined });
  }
  return found;
}
