import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import {
  findRepository,
  keyOf,
  type Project,
  projectAt,
  realPath,
  type Repository,
  treesFolder,
} from '../git/project';
import { findRoot } from '../plan/find/locate';
import { timeStamp } from '../process/clock';
import { listFolder, readIfPresent } from '../process/files';

/** The project around `cwd`. */
export function findProject(cwd: string): Project {
  const repository = findRepository(cwd);
  if (!repository) {
    throw new RalphError(
      'no-repository',
      t`${cwd} is not in a git repository, and the loop keeps its work in git.`,
      t`Run "git init" there, then start the loop again.`,
    );
  }
  return projectAt(repository, findRoot(realPath(cwd), repository.top));
}

export const runsFolder = ({ commonDir }: Repository): string => path.join(commonDir, 'ralph', 'runs');

export const journalFile = (runDir: string): string => path.join(runDir, 'journal.jsonl');

/** The file that names a root's latest run. */
export const latestPointer = (store: string): string => path.join(store, 'latest');

export function latestRun(repository: Repository, store: string): string | undefined {
  const id = readIfPresent(latestPointer(store))?.toString().trim();
  return id ? path.join(runsFolder(repository), id) : undefined;
}

export interface RunPlace {
  dir: string;
  treeStore: string;
  store: string;
}

/** The latest run of every root in every working tree. */
export function latestRuns(repository: Repository): RunPlace[] {
  return listFolder(treesFolder(repository)).flatMap((treeStore) =>
    listFolder(path.join(treeStore, 'roots')).flatMap((store) => {
      const dir = latestRun(repository, store);
      return dir === undefined ? [] : [{ dir, treeStore, store }];
    }),
  );
}

/** A new place for what no ref can hold. It is never pruned. */
export const keptFolder = ({ commonDir }: Project, name: string): string =>
  path.join(commonDir, 'ralph', 'kept', `${timeStamp()}-${keyOf(randomUUID())}`, path.basename(name));
