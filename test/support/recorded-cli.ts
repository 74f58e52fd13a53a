import fs from 'node:fs';
import path from 'node:path';
import which from 'which';

const STAND_IN = path.join(__dirname, 'recorded-cli.cjs');
const fileOf = (cli, scenario) =>
  path.join(__dirname, '..', 'core', 'agents', 'fixtures', cli, `${scenario}.txt`);
const programOf = (cli) => (cli === 'cursor' ? 'cursor-agent' : cli);

/** Puts a program on the sandbox's PATH that runs `node ARGS…`, followed by its own arguments. */
export function installProgram(sandbox, program, args) {
  const command = [process.execPath, ...args].map((word) => `"${word}"`).join(' ');
  if (process.platform === 'win32')
    fs.writeFileSync(path.join(sandbox.bin, `${program}.cmd`), `@${command} %*\r\n`);
  else
    fs.writeFileSync(path.join(sandbox.bin, program), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
}

/** What a CLI printed in a scenario, in the format of recorded-cli.cjs. */
export const recording = (cli, scenario) => fs.readFileSync(fileOf(cli, scenario), 'utf8');

/** A recording made of items. An object is an event on stdout. */
export const stream = (...items) =>
  items.map((item) => (typeof item === 'string' ? item : `out ${JSON.stringify(item)}`)).join('\n');

/**
 * Installs a fake of a CLI that plays one recording a call, the last repeating.
 * Returns a function that lists its calls so far: `{ args, prompt, env, pid }`.
 */
export function fakeCli(sandbox, cli, ...recordings) {
  const folder = fs.mkdtempSync(path.join(sandbox.dir, `${cli}-`));
  fs.writeFileSync(path.join(folder, 'recordings.json'), JSON.stringify(recordings));
  fs.writeFileSync(path.join(folder, 'calls.jsonl'), '');
  installProgram(sandbox, programOf(cli), [STAND_IN, 'replay', folder]);
  return () =>
    fs
      .readFileSync(path.join(folder, 'calls.jsonl'), 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
}

/** Records the real CLI on the sandbox's PATH. Returns the function that saves the recording as a fixture. */
export function recordCli(sandbox, cli, scenario) {
  const raw = path.join(sandbox.dir, 'recording.txt');
  const program = which.sync(cli, { path: sandbox.env.PATH });
  installProgram(sandbox, cli, [STAND_IN, 'record', raw, program]);
  return () => {
    const scrubbed = fs
      .readFileSync(raw, 'utf8')
      .replace(/^err\s+at .*\n/gm, '')
      .replace(/^out (\{.*)$/gm, (_, event) => `out ${JSON.stringify(JSON.parse(event), withoutBulk)}`)
      .replace(/\\n +at [^"]*/g, '')
      .replaceAll(sandbox.root, '/project')
      .replaceAll(sandbox.dir, '/sandbox')
      .replaceAll(path.basename(sandbox.dir), 'sandbox')
      .replaceAll(fs.realpathSync(path.resolve(program, '../../..')), '/toolchain');
    fs.mkdirSync(path.dirname(fileOf(cli, scenario)), { recursive: true });
    fs.writeFileSync(fileOf(cli, scenario), scrubbed);
  };
}

/** Empties long lists and texts that no adapter reads, such as a CLI's tools and its system prompt. */
function withoutBulk(key, value) {
  if (/^(memory_paths|stack|.*socket.*)$/.test(key)) return undefined;
  const isBulk =
    typeof value === 'string'
      ? value.length > 500
      : Array.isArray(value) && /^(skills|tools|agents|plugins|capabilities|.*commands)$/.test(key);
  return isBulk ? value.slice(0, 0) : value;
}
