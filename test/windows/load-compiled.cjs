// Loads TypeScript from what `wine.ts` has compiled. tsx would start esbuild, which this Wine cannot run.
const fs = require('node:fs');
const path = require('node:path');

const top = path.join(__dirname, '..', '..');

require.extensions['.ts'] = (module, file) => {
  const compiled = path.join(top, '.cache', 'windows', path.relative(top, file).replace(/\.ts$/, '.js'));
  module._compile(fs.readFileSync(compiled, 'utf8'), file);
};
// For the tests that start a process of their own.
process.env.RALPH_TEST_LOADER = __filename;
