// Preloaded into the runner. It counts the runner's effects (processes started, files written or removed), and
// strikes at the one that FAULT names, so that the product needs no switch for tests.
const childProcess = require('node:child_process');
const fs = require('node:fs');

const { at, kind, delayMs = 0, countFile } = JSON.parse(process.env.FAULT);
delete process.env.NODE_OPTIONS;
const { writeFileSync } = fs;
const children = new Set();
let count = 0;
let full = false;

function die() {
  for (const { pid } of kind === 'power-cut' ? children : []) {
    try {
      process.kill(-pid, 'SIGKILL');
    } catch {
      // It has just ended.
    }
  }
  process.kill(process.pid, 'SIGKILL');
}

function effect() {
  if (++count !== at) return;
  if (kind === 'full-disk') full = true;
  else if (kind === 'cancel') process.kill(process.pid, 'SIGTERM');
  else if (delayMs > 0) setTimeout(die, delayMs).unref();
  else die();
}

function before(module, name, hook) {
  const real = module[name];
  module[name] = (...args) => {
    hook(...args);
    return real(...args);
  };
}

function needSpace(target) {
  if (full && target !== 1 && target !== 2) throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC' });
}

for (const name of ['renameSync', 'appendFileSync', 'unlinkSync']) before(fs, name, effect);
for (const name of ['writeFileSync', 'writeSync']) before(fs, name, needSpace);
before(fs, 'appendFileSync', (file, text) => {
  if (!full) return;
  // The last free bytes take a part of the line.
  full = false;
  writeFileSync(file, text.slice(0, 9), { flag: 'a' });
  full = true;
  needSpace(file);
});

const { spawn } = childProcess;
childProcess.spawn = (...args) => {
  effect();
  const child = spawn(...args);
  if (child.pid !== undefined) children.add(child.once('exit', () => children.delete(child)));
  return child;
};

if (countFile) process.on('exit', () => writeFileSync(countFile, String(count)));
