import fs from 'node:fs';
import path from 'node:path';
import { findRepository, realPath, type Repository } from '../git/project';
import { findProgram } from '../process/find';
import { runProcess } from '../process/run';
import { findFiles } from './files';

const TIME_LIMIT_MS = 60_000;

/** Prints the folders from which Python imports. setuptools keeps some of them in a finder of its own. */
const LIST_FOLDERS = [
  'import os, sys',
  "finders = [module for name, module in sys.modules.items() if name.startswith('__editable__')]",
  "print(*sys.path, *(os.path.dirname(to) for one in finders for to in one.MAPPING.values()), sep='\\n')",
].join('; ');

/**
 * After `pip install -e`, Python imports the project from the user's folder wherever it runs, so a check in a worktree
 * would not be of the worktree's code. This is the environment that puts the worktree's own folders first.
 */
export async function ownPythonPath(root: string, signal?: AbortSignal): Promise<NodeJS.ProcessEnv> {
  const here = findRepository(root);
  if (!here || here.gitDir === here.commonDir) return {};
  const isPython = findFiles(root, /^(pyproject\.toml|setup\.py)$/).length > 0;
  const python = isPython ? (findProgram('python') ?? findProgram('python3')) : undefined;
  if (python === undefined) return {};
  const { stdoutTail } = await runProcess({
    command: [python, '-c', LIST_FOLDERS],
    cwd: root,
    env: { PYTHONIOENCODING: 'utf-8' },
    timeoutMs: TIME_LIMIT_MS,
    signal,
  });
  const own = stdoutTail.split(/\r?\n/).flatMap((folder) => counterpartIn(here, folder) ?? []);
  if (own.length === 0) return {};
  return { PYTHONPATH: [...own, process.env.PYTHONPATH].filter(Boolean).join(path.delimiter) };
}

/** The same folder in `here`, if it is a folder of the project's code in another of its working trees. */
function counterpartIn(here: Repository, folder: string): string | undefined {
  if (!path.isAbsolute(folder) || folder.endsWith('site-packages')) return undefined;
  const there = findRepository(folder);
  if (there?.commonDir !== here.commonDir || there.top === here.top) return undefined;
  const own = path.join(here.top, path.relative(there.top, realPath(folder)));
  return fs.existsSync(own) ? own : undefined;
}
