import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { StatusReader } from '../../src/core/status/read';
import { afterThisTest } from './hooks';
import { Sandbox } from './sandbox';

export const REPOSITORY = path.join(__dirname, '..', '..');

/** The path of the built CLI. It is built at first use, unless `npm test` has done so. */
export function builtCli() {
  if (!process.env.RALPH_TEST_BUILT) {
    execFileSync(process.execPath, ['esbuild.config.mjs', 'cli'], { cwd: REPOSITORY, stdio: 'pipe' });
    process.env.RALPH_TEST_BUILT = '1';
  }
  return path.join(REPOSITORY, 'dist', 'cli.js');
}

const CODE_CACHE = path.join(__dirname, 'code-cache.cjs');
let isCompiled = false;

/** Node's arguments for the CLI. Tests of the package and of the editor start it as a user does. */
function quickCli() {
  const cli = builtCli();
  if (!isCompiled) execFileSync(process.execPath, [CODE_CACHE], { stdio: 'pipe' });
  isCompiled = true;
  return ['--require', CODE_CACHE, cli];
}

/**
 * Starts the CLI with the sandbox's environment alone. `cwd` is from the sandbox's root.
 * `done` gives `{ code, signal, stdout, stderr, output }`.
 */
export function startRalph(sandbox, args, { env = {}, cwd = '.', input = '' } = {}) {
  const child = spawn(process.execPath, [...quickCli(), ...args], {
    cwd: path.resolve(sandbox.root, cwd),
    env: { ...sandbox.env, ...env },
  });
  const text = { stdout: '', stderr: '', output: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (chunk) => {
      text[name] += chunk;
      text.output += chunk;
    });
  }
  // A command that reads no input may be gone before it is written.
  child.stdin.on('error', () => {}).end(input);
  const done = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code, signal) => resolve({ code, signal, ...text }));
  });
  afterThisTest(async () => {
    if (child.exitCode !== null || child.signalCode !== null) return;
    const force = setTimeout(() => child.kill('SIGKILL'), 15_000);
    await new Promise((resolve) => child.once('exit', resolve).kill());
    clearTimeout(force);
  });
  return { child, output: () => text.output, done };
}

export const ralph = (sandbox, args, options) => startRalph(sandbox, args, options).done;

/** Runs a command that has to end with `code`, and gives its output. */
export async function exits(code, sandbox, ...args) {
  const { code: actual, output } = await ralph(sandbox, args);
  assert.equal(actual, code, output);
  return output;
}

/** What `status --json` would print, at no cost of a process. */
export function status(sandbox, { cwd = '.', plan } = {}) {
  const leave = sandbox.enter();
  try {
    return JSON.parse(JSON.stringify(new StatusReader(path.resolve(sandbox.root, cwd), plan).read()));
  } finally {
    leave();
  }
}

/** The state of each story, by its id. */
export const states = (sandbox, where) =>
  Object.fromEntries(status(sandbox, where).plan.stories.map(({ id, state }) => [id, state]));

/** What `status --json` prints. */
export async function printedStatus(sandbox, args = [], options) {
  const { code, stdout, output } = await ralph(sandbox, ['status', '--json', ...args], options);
  assert.equal(code, 0, output);
  return JSON.parse(stdout);
}

const agentsFolder = (sandbox) => path.join(sandbox.dir, 'agents');

/**
 * Scripts a custom agent, and returns the value for `"agent"` in the config. Scripting the same `name`
 * again replaces its turns, and needs no change to the config.
 *
 * `turns` is an array, one for each call and the last repeating, or an object of such arrays by story id,
 * `tests ID`, `review`, `goal`, `plan`, or `*` for the rest. A turn is `{ write?, sh?, say?, exit?, hang? }`, done in that order.
 * `write` is as for `Sandbox.write`, and `say` defaults to the COMPLETE promise.
 */
export function scriptAgent(sandbox, turns, name = 'agent') {
  const script = path.join(agentsFolder(sandbox), name);
  fs.rmSync(script, { recursive: true, force: true });
  fs.mkdirSync(script, { recursive: true });
  fs.writeFileSync(path.join(script, 'turns.json'), JSON.stringify(turns));
  afterThisTest(() => {
    // An agent that hangs exits when its file is gone.
    for (const file of fs.readdirSync(agentsFolder(sandbox))) {
      if (file.startsWith('hanging-')) fs.rmSync(path.join(agentsFolder(sandbox), file));
    }
  });
  return { command: ['node', path.join(__dirname, 'scripted-agent.cjs'), script] };
}

/** Every call of the sandbox's scripted agents so far: `{ prompt, env, pid, cwd }`. */
export function agentCalls(sandbox) {
  const file = path.join(agentsFolder(sandbox), 'calls.jsonl');
  const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n') : [];
  return lines.slice(0, -1).map((line) => JSON.parse(line));
}

/**
 * A committed project with `add.js`, one passing test in `test/add.test.js`, the verifier `node --test`
 * and a scripted agent. A story is an id, or an object whose title, `passes` and priority may be left out.
 * With no `stories` there is no plan.
 */
export function nodeProject({ stories, config = {}, files = {}, turns = [{}], name } = {}) {
  const sandbox = new Sandbox(name);
  const plan = stories?.map((story, index) => {
    const own = typeof story === 'string' ? { id: story } : story;
    return { id: own.id, title: `Story ${own.id}`, passes: false, priority: index + 1, ...own };
  });
  return sandbox
    .write({
      'package.json': { name: 'sample', private: true, scripts: { test: 'node --test' } },
      'add.js': 'exports.add = (a, b) => a + b;\n',
      'test/add.test.js': nodeTest('adds', "assert.equal(require('../add').add(1, 2), 3)"),
      '.ralph/config.json': { agent: scriptAgent(sandbox, turns), verifiers: ['node --test'], ...config },
      ...(plan && { '.ralph/prd.json': plan }),
      ...files,
    })
    .commit();
}

/** A verifier that costs half of what `node --test` does. */
export const TESTS = `node "${path.join(__dirname, 'quick-runner.cjs')}"`;

/** A `nodeProject` with that verifier. */
export const quickProject = ({ config, ...rest } = {}) =>
  nodeProject({ ...rest, config: { verifiers: [TESTS], ...config } });

/** The source of a node:test file with one test. */
export const nodeTest = (name, body) =>
  `const assert = require('node:assert/strict');\nconst { test } = require('node:test');\n\ntest(${JSON.stringify(name)}, () => {\n  ${body};\n});\n`;
