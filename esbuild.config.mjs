// Builds the bundles that are named as arguments, or all of them.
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

const bundles = {
  extension: {
    entryPoints: ['src/extension/activate.ts'],
    outfile: 'dist/extension.js',
    external: ['vscode'],
  },
  cli: { entryPoints: ['src/cli/main.ts'], outfile: 'dist/cli.js', banner: { js: '#!/usr/bin/env node' } },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(bundles);
await Promise.all(names.map((name) => build({ ...shared, ...bundles[name] })));
