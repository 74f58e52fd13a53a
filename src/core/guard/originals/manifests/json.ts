import { isDeepStrictEqual } from 'node:util';
import { parse } from 'jsonc-parser';
import { orNothing } from '../../../error';

type Table = Record<string, unknown>;

const asTable = (value: unknown): Table => (typeof value === 'object' && value ? (value as Table) : {});

const read = (text: string): Table => asTable(parse(text, [], { allowTrailingComma: true }));

const CHECK_KEYS =
  'jest mocha ava tap vitest c8 nyc eslintConfig eslintIgnore xo standard prettier stylelint babel wireit lint test';

/** The compiler options that let new code compile, and silence nothing. */
const ENABLING_OPTIONS =
  'target lib types module moduleResolution baseUrl paths jsx jsxImportSource resolveJsonModule esModuleInterop allowSyntheticDefaultImports allowImportingTsExtensions experimentalDecorators emitDecoratorMetadata';

/** Gives `keys` in `to` the values that they have in `from`. Returns whether that changed anything. */
function copyKeys(keys: Iterable<string>, from: Table, to: Table): boolean {
  const differing = [...keys].filter((key) => !isDeepStrictEqual(from[key], to[key]));
  for (const key of differing) to[key] = from[key];
  return differing.length > 0;
}

const scriptsKey = (manifest: Table): string => ('tasks' in manifest ? 'tasks' : 'scripts');

/** The scripts of a package.json, composer.json or deno.json, each as shell text. None if it cannot be read. */
export function scriptsOf(text: string): Map<string, string> {
  const manifest = orNothing(() => read(text)) ?? {};
  const scripts = Object.entries(asTable(manifest[scriptsKey(manifest)]));
  return new Map(scripts.map(([name, steps]) => [name, stringsAmong([steps].flat()).join('\n')]));
}

/** The files that a package.json offers as the product. */
export function entryPointsOf(text: string): string[] {
  const { main, bin } = orNothing(() => read(text)) ?? {};
  return stringsAmong([main, bin, ...Object.values(asTable(bin))]);
}

const stringsAmong = (values: unknown[]): string[] => values.filter((value) => typeof value === 'string');

export function restorePackage(before: string, after: string, called: ReadonlySet<string>): string {
  const [old, now] = [read(before), read(after)];
  const key = scriptsKey(old);
  const scripts = asTable(now[key]);
  const listed = (manifest: Table): unknown[] => [manifest.workspaces ?? []].flat();
  const dropped = listed(old).some((folder) => !listed(now).some((kept) => isDeepStrictEqual(kept, folder)));
  const changed = [
    copyKeys(called, asTable(old[key]), scripts),
    copyKeys([...CHECK_KEYS.split(' '), ...(dropped ? ['workspaces'] : [])], old, now),
  ];
  return changed.includes(true) ? `${JSON.stringify({ ...now, [key]: scripts }, null, 2)}\n` : after;
}

export function restoreTsconfig(before: string, after: string): string {
  const [old, now] = [read(before), read(after)];
  const options = asTable(old.compilerOptions);
  const enabled = copyKeys(ENABLING_OPTIONS.split(' '), asTable(now.compilerOptions), options);
  const restored = enabled ? `${JSON.stringify({ ...old, compilerOptions: options }, null, 2)}\n` : before;
  return isDeepStrictEqual(read(restored), now) ? after : restored;
}
