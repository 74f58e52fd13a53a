// A quarter of a short run of the CLI goes into compiling its bundles, and Node 20 keeps no compiled code.
// As a program, this compiles them. Preloaded into the CLI, it loads them with that code.
const fs = require('node:fs');
const Module = require('node:module');
const path = require('node:path');
const vm = require('node:vm');

const REPOSITORY = path.join(__dirname, '..', '..');
const DIST = path.join(REPOSITORY, 'dist');
const CACHE = path.join(REPOSITORY, 'node_modules', '.cache', `cli-${process.platform}-${process.version}`);

const codeOf = (bundle) => path.join(CACHE, path.basename(bundle));
const scriptOf = (filename, cachedData) =>
  new vm.Script(Module.wrap(fs.readFileSync(filename, 'utf8')), { filename, cachedData });

// V8 itself tells one source from another only by its length.
const isCompiled = (bundle) =>
  fs.statSync(codeOf(bundle), { throwIfNoEntry: false })?.mtimeMs > fs.statSync(bundle).mtimeMs;

function compile(bundle) {
  const v8 = require('node:v8');
  v8.setFlagsFromString('--no-lazy');
  const script = scriptOf(bundle);
  // The code serves only a V8 with the same flags.
  v8.setFlagsFromString('--lazy');
  const draft = `${codeOf(bundle)}.${process.pid}`;
  fs.writeFileSync(draft, script.createCachedData());
  fs.renameSync(draft, codeOf(bundle));
}

if (require.main === module) {
  fs.mkdirSync(CACHE, { recursive: true });
  const bundles = fs.readdirSync(DIST).flatMap((name) => (/^cli-/.test(name) ? path.join(DIST, name) : []));
  for (const bundle of bundles) if (!isCompiled(bundle)) compile(bundle);
} else {
  const loadFromSource = require.extensions['.js'];
  require.extensions['.js'] = (loaded, file) => {
    if (path.dirname(file) !== DIST || !isCompiled(file)) return loadFromSource(loaded, file);
    const run = scriptOf(file, fs.readFileSync(codeOf(file))).runInThisContext();
    run.call(loaded.exports, loaded.exports, Module.createRequire(file), loaded, file, DIST);
  };
}
