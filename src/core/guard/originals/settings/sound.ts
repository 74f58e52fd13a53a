import { posix } from 'node:path';
import type { Sides } from '../../../git/change';
import { sourceText, textIn } from '../../source-text';
import type { Original } from '../find';
import { isTestFile } from '../tests';
import { classifySettings, type SoundChange } from './classify';

const SHARED_SETTINGS = /(?:^|\/)(?:pyproject\.toml|setup\.cfg|tox\.ini|package\.json)$/;
const PYTHON_IMPORT = /^[ \t]*(?:from|import) +(\w[\w.]*)/gm;

/**
 * Those of `originals` that need not be put back, because the work only made them stricter, or excused its own
 * new code. `hasSolvedDiagnostics` rules out the latter: an old problem may just have moved into an excused file.
 */
export async function findSoundSettings(
  originals: Original[],
  sides: Sides,
  hasSolvedDiagnostics: boolean,
): Promise<{ path: string; change: SoundChange }[]> {
  const settings = originals.filter(({ kind }) => kind === 'settings');
  if (settings.length === 0) return [];
  const isOwn = hasSolvedDiagnostics ? () => false : await ownNames(sides);
  const sound = [];
  for (const { path, content } of settings) {
    const now = await sides.after.read(path);
    if (!now || (!content && (await hadSettingsOf(path, sides.before)))) continue;
    const texts = { path, before: sourceText(content), after: sourceText(now) };
    const change = classifySettings(texts, (name) => isOwn(name, posix.dirname(path)));
    if (change) sound.push({ path, change });
  }
  return sound;
}

/** A new settings file stands in for any that its tool read before, and so drops them. */
async function hadSettingsOf(path: string, before: Sides['before']): Promise<boolean> {
  const toolOf = (file: string): string => /[a-z]+?(?=rc\b|\b)/i.exec(posix.basename(file))?.[0] ?? '';
  const tool = toolOf(path);
  for (const old of await before.list()) {
    if (toolOf(old) === tool) return true;
    if (!SHARED_SETTINGS.test(old)) continue;
    const text = await textIn(before, old);
    if ([`[${tool}`, `[tool.${tool}`, `[tool:${tool}`, `"${tool}Config"`].some((part) => text.includes(part)))
      return true;
  }
  return false;
}

/** Tells the names that stand for a new file, folder, module or import, and for nothing that was there. */
async function ownNames({ changes, before, after }: Sides): Promise<(name: string, from: string) => boolean> {
  const old = await before.list();
  const added = changes
    .filter(({ kind, path }) => kind === 'added' && !isTestFile(path))
    .map(({ path }) => path);
  const importsIn = async (files: Sides['before'], path: string): Promise<string[]> =>
    [...(await textIn(files, path)).matchAll(PYTHON_IMPORT)].map(([, module = '']) => module);
  const imported: string[] = [];
  for (const { path } of changes.filter((change) => change.path.endsWith('.py'))) {
    const had = await importsIn(before, path);
    imported.push(...(await importsIn(after, path)).filter((module) => !had.includes(module)));
  }

  return (name, from) => {
    const bare = name.replace(/^(?:\^|\.?\/|\*\*\/|<rootDir>\/)|\\|(?:[./]\*+)*[/$]?$/g, '');
    if (!bare || bare.includes('*')) return false;
    const covers = (file: string): boolean =>
      [`/${posix.join(from, bare)}/`, `/${bare}/`, `/${bare.replaceAll('.', '/')}/`].some((part) =>
        [file, file.replace(/\.\w+$/, '')].some((path) => `/${path}/`.includes(part)),
      );
    const isImported = imported.some((module) => `${module}.`.startsWith(`${bare}.`));
    return !old.some(covers) && (isImported || added.some(covers));
  };
}
