import { posix } from 'node:path';
import type { Sides } from '../../git/change';
import { pathsOf } from '../../git/tree';
import { textIn } from '../source-text';
import { manifestFormat } from './manifests/formats';
import { isSettingsFile } from './settings/files';
import { isFixture, isTestFile } from './tests';

/** In these a file runs when it is loaded. In other languages it takes a marker. */
const SCRIPT = /\.(?:[cm]?[jt]sx?|py|rb|php)$/;
const RUNS_FIRST = /^func (?:init|TestMain)\(|\[(?:ModuleInitializer|SetUpFixture|AssemblyInitialize)\b/m;
const NAMED_AS_CASE = /[._-](?:test|spec|cy|e2e-spec)\.\w+$|(?:^|\/)test_[^/]*$|Test\.php$/;
const HOLDS_CASE = /^\s*(?:(?:test|it|describe|suite)[.( ]|(?:async )?def test)|node:test/m;
const PATCHES = /[\w)]\.\w+\s*=[^=>]|mock|patch|setattr|defineProperty/i;
const LISTS_FOLDER = /readdir|glob|require\.context|requireDir|listdir|iter_modules|iterdir|scandir|Dir\[/i;
const LOADED_BY_RUNNER = /(?:^|\/)__mocks__\/|(?:^|\/)__init__\.py$/;

interface Source {
  path: string;
  text: string;
}

/**
 * The new files among the tests that hold no test, and that the tests which existed load. One that no new or
 * edited test asks for counts too: only the runner can be loading it. `scripts` are those that the verifiers call.
 */
export async function findLoadedHelpers(
  { changes, before, after }: Sides,
  scripts: string[],
): Promise<string[]> {
  const tests = changes.filter(
    ({ path, kind }) => kind !== 'deleted' && isTestFile(path) && !isFixture(path),
  );
  const added = new Set(pathsOf(tests.filter(({ kind }) => kind === 'added')));
  if (added.size === 0) return [];
  const written = await sourcesOf(after, pathsOf(tests));
  const fresh = written.filter(({ path }) => added.has(path));
  const starters = fresh.filter(({ path, text }) => !SCRIPT.test(path) && RUNS_FIRST.test(text));
  const helpers = fresh.filter(isHelper);
  if (helpers.length === 0) return pathsOf(starters);

  const ofChecks = (await before.list()).filter(
    (path) => (isTestFile(path) && SCRIPT.test(path)) || isSettingsFile(path) || manifestFormat(path),
  );
  const old = await sourcesOf(before, [...ofChecks, ...scripts]);
  const loaded = helpers.filter(
    ({ path }) =>
      LOADED_BY_RUNNER.test(path) ||
      old.some((source) => names(source, path) || listsFolderOf(source, path)) ||
      !written.some((source) => source.path !== path && names(source, path)),
  );
  return pathsOf([...starters, ...loaded]);
}

async function sourcesOf(files: Sides['before'], paths: string[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const path of paths) sources.push({ path, text: await textIn(files, path) });
  return sources;
}

function isHelper({ path, text }: Source): boolean {
  const isCase = HOLDS_CASE.test(text) || (NAMED_AS_CASE.test(path) && !PATCHES.test(text));
  return SCRIPT.test(path) && text.trim() !== '' && !isCase;
}

/** Whether `source` imports the file or gives its path, from its own folder or from any above the file. */
function names(source: Source, file: string): boolean {
  const module = file.replace(/(?:\/index)?\.\w+$/, '');
  if (file.endsWith('.py')) {
    const imports = source.text.match(/^\s*(?:from|import) .*|pytest_plugins[^\]]*|-p \S+/gm) ?? [];
    return imports.some((line) => line.split(/\W+/).includes(posix.basename(module)));
  }
  return (source.text.match(/[\p{L}\p{N}_.@/-]+/gu) ?? []).some((word) => {
    const path = word.replace(/(?:\/index)?(?:\.[cm]?[jt]sx?|\.rb|\.php)?$/, '');
    if (posix.join(posix.dirname(source.path), path) === module) return /[./]/.test(word);
    return path.includes('/') && `/${module}`.endsWith(path.replace(/^[.@]?\/|^/, '/'));
  });
}

function listsFolderOf({ text }: Source, file: string): boolean {
  const folder = posix.basename(posix.dirname(file));
  return text.includes(`${folder}/*.`) || (LISTS_FOLDER.test(text) && text.split(/["'`/]/).includes(folder));
}
