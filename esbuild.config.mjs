// Builds `extension`, `cli`, or with no argument both.
import path from 'node:path';
import { build } from 'esbuild';

const shared = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  // jsonc-parser's UMD build hides its imports from the bundler.
  mainFields: ['module', 'main'],
  minify: true,
  logLevel: 'warning',
};

function extension() {
  const entryPoints = ['src/extension/activate.ts'];
  return build({ ...shared, entryPoints, outfile: 'dist/extension.js', external: ['vscode'] });
}

/** dist/cli.js is the entry. Each `import()` in it becomes a bundle beside it, which Node parses only if asked. */
async function cli() {
  const parts = {};
  const split = ({ onResolve }) =>
    onResolve({ filter: /^\./ }, ({ kind, path: specifier, resolveDir }) => {
      if (kind !== 'dynamic-import') return undefined;
      const name = `cli-${path.basename(specifier)}`;
      parts[name] = path.join(resolveDir, specifier);
      return { path: `./${name}.js`, external: true };
    });
  await build({
    ...shared,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/cli.js',
    banner: { js: '#!/usr/bin/env node' },
    // `require` starts sooner than the loader for ES modules.
    supported: { 'dynamic-import': false },
    plugins: [{ name: 'split', setup: split }],
  });
  await build({ ...shared, entryPoints: parts, outdir: 'dist' });
}

const targets = { extension, cli };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(targets);
await Promise.all(names.map((name) => targets[name]()));
