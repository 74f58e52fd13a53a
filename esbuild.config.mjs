// Builds `extension`, `cli`, or with no argument both.
import fs from 'node:fs';
import path from 'node:path';
import { build, transform } from 'esbuild';

const home = import.meta.dirname;
const shared = {
  absWorkingDir: home,
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  // jsonc-parser's UMD build hides its imports from the bundler.
  mainFields: ['module', 'main'],
  // The same, less the reading of files, for which it would load streams.
  alias: { '@vscode/l10n': '@vscode/l10n/dist/browser.js' },
  minify: true,
  metafile: true,
  logLevel: 'warning',
};

/** Large, seldom needed, and loaded only on demand. The extension uses the CLI's copies. */
const SELDOM = {
  'cli-yaml': 'yaml',
  'cli-markdown': '@lezer/markdown',
  'cli-xml': '@xmldom/xmldom',
  'cli-ja': './l10n/bundle.l10n.ja.json',
  'cli-browser': 'puppeteer-core/lib/cjs/puppeteer/puppeteer-core-browser.js',
};

/** A plugin that leaves out the imports for which `nameOf` names a bundle of their own. */
const beside = (nameOf) => ({
  name: 'beside',
  setup: ({ onResolve }) =>
    onResolve({ filter: /./ }, (args) => {
      const name = nameOf(args);
      return name && { path: `./${name}.js`, external: true };
    }),
});

/**
 * A plugin that points each import from core/api.ts at the file behind it. esbuild would take all that the API names
 * for one unit, and load it whole for the first view.
 */
const pastApi = {
  name: 'past-api',
  setup({ onLoad }) {
    const core = path.join(home, 'src', 'core');
    const namesIn = (list) =>
      list
        .match(/\w[\w ]*/g)
        .map((name) => name.trim())
        .filter((name) => !name.startsWith('type '));
    const exported = fs
      .readFileSync(path.join(core, 'api.ts'), 'utf8')
      .matchAll(/export \{([^}]+)\} from '\.(.+)'/g);
    const files = new Map(
      [...exported].flatMap(([, list, file]) => namesIn(list).map((name) => [name, file])),
    );
    const direct = (_, list, folder) =>
      namesIn(list)
        .map((name) => `import { ${name} } from '${folder}${files.get(name.split(' ')[0])}';`)
        .join('');
    onLoad({ filter: /src.(cli|extension).+\.ts$/, namespace: 'file' }, ({ path: file }) => ({
      contents: fs.readFileSync(file, 'utf8').replace(/import \{([^}]+)\} from '(.+\/core)\/api';/, direct),
      loader: 'ts',
    }));
  },
};

/**
 * A plugin by which one of Node's own modules is loaded only once it is needed. Otherwise every import of one is kept,
 * also in code that is left out, and copies the whole module: a tenth of the time of `status --json`.
 */
const nodeOnDemand = {
  name: 'node-on-demand',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:/, namespace: 'file' }, ({ kind, path: name }) =>
      kind === 'import-statement' ? { path: name, namespace: 'node' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'node' }, async ({ path: name }) => {
      const exports = Object.entries(await import(name)).map(([key, value]) => {
        const member = `load()${key === 'default' ? '' : `.${key}`}`;
        const isPlain = typeof value === 'function' && /^[a-z]/.test(key) && Object.keys(value).length === 0;
        const standIn = isPlain ? `(...args) => ${member}(...args)` : `/* @__PURE__ */ (() => ${member})()`;
        return `const _${key} = ${standIn}; export { _${key} as ${key} };`;
      });
      return {
        contents: `let loaded; const load = () => (loaded ??= require('${name}')); ${exports.join('')}`,
      };
    });
  },
};

const asSeldom = ({ kind, path: specifier }) =>
  Object.keys(SELDOM).find(
    (name) => kind === 'require-call' && specifier.endsWith(SELDOM[name].replace(/^\./, '')),
  );

/**
 * dist/extension.js is the entry, and what it reaches only by `import()` is in chunks beside it. Each module is in one
 * chunk, so it has one state. esbuild splits only ES modules, which the editor cannot load, so they are converted.
 */
async function extension() {
  const result = await build({
    ...shared,
    entryPoints: { extension: 'src/extension/activate.ts' },
    outdir: 'dist',
    chunkNames: 'extension-[hash]',
    format: 'esm',
    splitting: true,
    write: false,
    external: ['vscode'],
    plugins: [pastApi, beside(asSeldom)],
  });
  const dist = path.join(home, 'dist');
  fs.mkdirSync(dist, { recursive: true });
  const stale = new Set(fs.readdirSync(dist).filter((name) => name.startsWith('extension-')));
  const { platform, target, format, minify } = shared;
  for (const { path: file, text } of result.outputFiles) {
    const { code } = await transform(text, {
      platform,
      target,
      format,
      minify,
      supported: { 'dynamic-import': false },
    });
    fs.writeFileSync(file, code);
    stale.delete(path.basename(file));
  }
  for (const name of stale) fs.rmSync(path.join(dist, name));
  return [result];
}

/** dist/cli.js is the entry. Each `import()` in it becomes a bundle beside it, which Node parses only if asked. */
async function cli() {
  const parts = {};
  const asPart = ({ kind, path: specifier, resolveDir }) => {
    if (kind !== 'dynamic-import') return undefined;
    const name = `cli-${path.basename(specifier)}`;
    parts[name] = path.join(resolveDir, specifier);
    return name;
  };
  return [
    await build({
      ...shared,
      entryPoints: ['src/cli/main.ts'],
      outfile: 'dist/cli.js',
      banner: { js: '#!/usr/bin/env node' },
      // `require` starts sooner than the loader for ES modules.
      supported: { 'dynamic-import': false },
      plugins: [pastApi, beside(asPart)],
    }),
    await build({
      ...shared,
      entryPoints: parts,
      outdir: 'dist',
      plugins: [pastApi, nodeOnDemand, beside(asSeldom)],
    }),
    ...(await Promise.all(Object.entries(SELDOM).map(seldom))),
  ];
}

function seldom([name, specifier]) {
  const stdin = { contents: `module.exports = require('${specifier}');`, resolveDir: home };
  // The browser driver reaches for its downloader only to find a browser, and it is always given one.
  const external = ['@puppeteer/browsers'];
  return build({ ...shared, stdin, outfile: `dist/${name}.js`, charset: 'utf8', external });
}

/** The bundles hold other people's code, whose licences must travel with it. */
function writeLicences(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const packages = new Set(
    inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  const notices = [...packages].sort().map((relative) => {
    const folder = path.join(home, relative);
    const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
    const file = fs.readdirSync(folder).find((one) => /^licen[cs]e/i.test(one));
    return `${name} ${version} (${license})\n\n${file ? fs.readFileSync(path.join(folder, file), 'utf8').trim() : ''}\n`;
  });
  fs.writeFileSync(path.join(home, 'dist', 'licences.txt'), notices.join(`\n${'-'.repeat(80)}\n\n`));
}

const targets = { extension, cli };
const named = process.argv.slice(2);
const results = await Promise.all(
  (named.length > 0 ? named : Object.keys(targets)).map((name) => targets[name]()),
);
if (named.length === 0) writeLicences(results.flat());
