import os from 'node:os';
import path from 'node:path';
import { findProgram, runProcess } from '../../core/api';

const OLDEST_NODE = 20;
const LIMIT_MS = 10_000;

/**
 * The program that runs the runner: the editor's own Node, which is always there. But an update of the editor on
 * Windows ends all that runs from its file, so there a Node on the PATH comes first.
 */
export async function runnerProgram(platform = process.platform): Promise<string> {
  const node = platform === 'win32' ? findProgram('node') : undefined;
  if (node === undefined) return process.execPath;
  // What is on the PATH may be a version manager's shim, which would stand between the editor and the runner.
  const command = [node, '-p', '[process.version,process.execPath].join()'];
  const { stdoutTail } = await runProcess({ command, cwd: os.tmpdir(), timeoutMs: LIMIT_MS });
  const [, major, program = ''] = /^v(\d+)[^,]*,(.+)$/m.exec(stdoutTail) ?? [];
  return Number(major) >= OLDEST_NODE && path.isAbsolute(program) ? program : process.execPath;
}
