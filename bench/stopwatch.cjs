// Loaded into the runner by profile.ts. It adds up the time of each child process and of each flush to disk.
const { ChildProcess } = require('node:child_process');
const fs = require('node:fs');

const totals = {};
const note = (name, since) => (totals[name] ??= []).push(performance.now() - since);

const { spawn } = ChildProcess.prototype;
ChildProcess.prototype.spawn = function (options) {
  const since = performance.now();
  const [program, ...args] = options.args;
  const name = program === 'git' ? `git ${args.find((word) => /^\w[\w-]*$/.test(word))}` : 'agent and check';
  this.once('exit', () => note(name, since));
  const result = spawn.call(this, options);
  note('(of those, Node starting them)', since);
  return result;
};

const { fsyncSync } = fs;
fs.fsyncSync = (descriptor) => {
  const since = performance.now();
  fsyncSync(descriptor);
  note('fsync', since);
};

process.on('exit', () => fs.writeFileSync('../stopwatch.json', JSON.stringify(totals)));
