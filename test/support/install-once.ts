import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import spawn from 'cross-spawn';

const CACHE = path.join(__dirname, '..', '..', '.cache');
const INSTALL_LIMIT_MS = 15 * 60_000;

/**
 * The folder in `.cache` that holds `key`, filled by `install(folder, scratch)` if there is none yet.
 *
 * A conda environment cannot be moved, so every installation gets a folder of its own, and counts only
 * once a pointer names it. Of two processes that install at once, the first to write the pointer wins.
 */
export async function installOnce(key, install) {
  const known = installed(key);
  if (known) return known;
  const attempt = fs.mkdtempSync(`${pointerOf(key)}-`);
  const [folder, scratch] = ['env', 'scratch'].map((name) => path.join(attempt, name));
  try {
    fs.mkdirSync(scratch);
    await install(folder, scratch);
    fs.writeFileSync(path.join(scratch, 'pointer'), folder);
    if (!installed(key)) fs.linkSync(path.join(scratch, 'pointer'), pointerOf(key));
  } catch (error) {
    if (!installed(key)) throw error;
  } finally {
    fs.rmSync(installed(key) === folder ? scratch : attempt, { recursive: true, force: true });
  }
  return installed(key);
}

function installed(key) {
  const pointer = pointerOf(key);
  if (!fs.existsSync(pointer)) return undefined;
  const folder = fs.readFileSync(pointer, 'utf8');
  if (fs.existsSync(folder)) return folder;
  fs.rmSync(pointer, { force: true }); // The checkout was moved, or the folder deleted.
  return undefined;
}

function pointerOf(key) {
  const folder = path.join(CACHE, 'toolchains');
  fs.mkdirSync(folder, { recursive: true });
  return path.join(fs.realpathSync(folder), key);
}

/** Runs an installer quietly, and throws the end of what it printed if it fails. */
export async function runInstaller(program, args, env) {
  const child = spawn(program, args, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: INSTALL_LIMIT_MS,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const [exitCode] = await once(child, 'close');
  if (exitCode !== 0) throw new Error(`${program} failed:\n${output.slice(-1500)}`);
}
