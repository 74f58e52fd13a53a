import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { orNothing, systemCode } from '../error';
import { isAlive } from './identity';

const TEMPORARY = /^\.ralph-(\d+)\.tmp$/;
/** No write takes this long, so the writer's pid is another process's by now. */
const ABANDONED_MS = 60_000;
const TRIES = 40;
const PAUSE_MS = 50;

/** The bytes of a file, or undefined where there is none. */
export function readIfPresent(file: string): Buffer | undefined {
  try {
    return fs.readFileSync(file);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR', 'ELOOP'].includes(systemCode(error) ?? '')) return undefined;
    throw error;
  }
}

/** When a file last changed, in epoch milliseconds. `throwIfNoEntry` would still throw for a path below a file. */
export function changedAt(file: string): number | undefined {
  return fs.existsSync(file) ? fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs : undefined;
}

/** The absolute paths in a folder, sorted; none if it is missing. */
export function listFolder(folder: string): string[] {
  if (!fs.existsSync(folder)) return [];
  return fs
    .readdirSync(folder)
    .sort()
    .map((name) => path.join(folder, name));
}

/**
 * Writes a file so that a crash or a full disk leaves the old content or the new, never a part. Libraries
 * for this install signal handlers that kill the process, which would cut a cancel short.
 */
export function replaceFile(file: string, bytes: Buffer | string): void {
  const target = followLinks(file);
  const folder = path.dirname(target);
  const temporary = path.join(folder, `.ralph-${process.pid}.tmp`);
  fs.mkdirSync(folder, { recursive: true });
  try {
    writeDurably(temporary, bytes, fs.statSync(target, { throwIfNoEntry: false }));
    patiently(() => fs.renameSync(temporary, target));
  } catch (error) {
    removePath(temporary);
    throw error;
  }
  flushFolder(folder);
}

/** Removes what a process that was killed inside `replaceFile` left in the folder of `file`. */
export function sweepTemporaries(file: string): void {
  for (const temporary of listFolder(path.dirname(followLinks(file)))) {
    const pid = Number(TEMPORARY.exec(path.basename(temporary))?.[1]);
    if (!pid) continue;
    const age = Date.now() - (changedAt(temporary) ?? 0);
    if (pid === process.pid || age > ABANDONED_MS || !isAlive({ pid, host: os.hostname() }))
      removePath(temporary);
  }
}

/**
 * Removes a file, a link, or a folder with all that is in it, if there is one. On Windows, in a path that is not
 * ASCII, `fs.rmSync` of Node 23 to 24.13.0 does nothing or aborts the process.
 */
export function removePath(file: string): void {
  // As bytes, since a name need not be valid UTF-8.
  const remove = (entry: Buffer): void => {
    try {
      if (!fs.lstatSync(entry).isDirectory()) return fs.unlinkSync(entry);
      orNothing(() => fs.chmodSync(entry, 0o700));
      for (const name of fs.readdirSync(entry, 'buffer'))
        remove(Buffer.concat([entry, Buffer.from(path.sep), name]));
      fs.rmdirSync(entry);
    } catch (error) {
      if (!['ENOENT', 'ENOTDIR'].includes(systemCode(error) ?? '')) throw error;
    }
  };
  patiently(() => remove(Buffer.from(path.toNamespacedPath(file))));
}

/** Copies a file, a link as it is written, or a folder. `fs.cpSync` fails as `fs.rmSync` does, from Node 22 on. */
export function copyPath(from: string, to: string): void {
  const stat = fs.lstatSync(from);
  fs.mkdirSync(stat.isDirectory() ? to : path.dirname(to), { recursive: true });
  if (stat.isDirectory()) {
    for (const name of fs.readdirSync(from)) copyPath(path.join(from, name), path.join(to, name));
    return;
  }
  removePath(to);
  if (stat.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(from), to);
  else if (stat.isFile()) fs.copyFileSync(from, to);
}

/** Windows refuses to rename or remove while an editor, an indexer or a virus scanner has the file open. */
export function isHeldOpen(code: string | undefined, platform: NodeJS.Platform): boolean {
  return platform === 'win32' && (code === 'EPERM' || code === 'EACCES' || code === 'EBUSY');
}

function followLinks(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch (error) {
    if (systemCode(error) === 'ELOOP') throw error;
    if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
    // A link to a file that does not exist yet.
    return followLinks(path.resolve(fs.realpathSync(path.dirname(file)), fs.readlinkSync(file)));
  }
}

function writeDurably(file: string, bytes: Buffer | string, like: fs.Stats | undefined): void {
  removePath(file);
  const fd = fs.openSync(file, 'wx', like?.mode);
  try {
    // Root, as in a container, would otherwise take the file away from its owner. Not every disk has owners or modes.
    if (like && process.getuid?.() === 0) orNothing(() => fs.fchownSync(fd, like.uid, like.gid));
    if (like) orNothing(() => fs.fchmodSync(fd, like.mode));
    fs.writeFileSync(fd, bytes);
    fs.fsyncSync(fd);
  } finally {
    fs.closeSync(fd);
  }
}

function patiently(change: () => void): void {
  for (let tries = 1; ; tries++) {
    try {
      return change();
    } catch (error) {
      const code = systemCode(error);
      // A process that is just ending may write one more file into a folder.
      if (tries === TRIES || !(code === 'ENOTEMPTY' || isHeldOpen(code, process.platform))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}

/** Makes the rename itself survive a power cut. Windows cannot flush a folder. */
function flushFolder(folder: string): void {
  orNothing(() => {
    const fd = fs.openSync(folder, 'r');
    try {
      fs.fsyncSync(fd);
    } finally {
      fs.closeSync(fd);
    }
  });
}

/** Changes whenever the file is written. Empty if there is none. */
export function stampOf(file: string): string {
  const stat = fs.statSync(file, { throwIfNoEntry: false, bigint: true });
  return stat ? [stat.ino, stat.size, stat.mtimeNs].join(':') : '';
}
