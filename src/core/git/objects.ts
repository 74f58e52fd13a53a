import { ask } from './channel';
import type { Repository } from './project';
import { gitFailure } from './run';

type Kind = 'commit' | 'tree';

/** The id of the commit or tree that a name stands for, if it exists. HEAD is no such name: see `readHead`. */
export async function findObject(
  repository: Repository,
  name: string,
  kind: Kind,
): Promise<string | undefined> {
  if (/\s/.test(name)) return undefined;
  const answer = await ask(repository, ['cat-file', '--batch-check=%(objectname)'], `${name}^{${kind}}\n`);
  return /^[0-9a-f]+$/.test(answer) ? answer : undefined;
}

export async function objectId(repository: Repository, name: string, kind: Kind): Promise<string> {
  const id = await findObject(repository, name, kind);
  if (id === undefined) throw gitFailure('cat-file', `${name} is no ${kind}`);
  return id;
}
