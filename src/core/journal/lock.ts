import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import type { Project } from '../git/project';
import { PLUMBING_TAG } from '../git/run';
import { listFolder, removePath } from '../process/files';
import { isAlive, ownIdentity, type ProcessId } from '../process/identity';
import { retrieve, store } from './stored';

export interface Owner {
  process: ProcessId;
  /** Marks every process that the owner starts, and names its lock file. */
  tag: string;
  /** Marks its git plumbing, which only the owner's death is a reason to end. */
  plumbing: string;
  root: string;
  since: number;
  /** Unset until a run has begun, and while an action holds the tree. */
  run?: string;
}

const TRIES = 6;

const lockFile = (treeStore: string, tag: string): string => path.join(treeStore, 'locks', `${tag}.json`);

/** Those who hold the working tree, or died holding it. */
export function owners(treeStore: string): Owner[] {
  return listFolder(path.join(treeStore, 'locks'))
    .filter((file) => file.endsWith('.json'))
    .map((file) => retrieve(file) as Owner | undefined)
    .filter((owner) => owner !== undefined);
}

export const liveOwners = (treeStore: string): Owner[] =>
  owners(treeStore).filter((owner) => isAlive(owner.process));

/**
 * The right to change a working tree. Each contender writes a file of its own and wins if it then sees no other
 * that lives, so a stale lock never has to be taken over, and there is no waiting for one to expire.
 */
export class Lock {
  private constructor(
    private readonly treeStore: string,
    private readonly owner: Owner,
  ) {}

  static async acquire({ treeStore, root }: Project): Promise<Lock> {
    const owner = {
      process: ownIdentity(),
      tag: randomUUID(),
      plumbing: PLUMBING_TAG,
      root,
      since: Date.now(),
    };
    for (let tries = 1; ; tries++) {
      store(lockFile(treeStore, owner.tag), owner);
      const rival = liveOwners(treeStore).find(({ tag }) => tag !== owner.tag);
      if (!rival) return new Lock(treeStore, owner);
      removePath(lockFile(treeStore, owner.tag));
      if (rival.run !== undefined || tries === TRIES) throw busy(rival);
      await setTimeout(Math.random() * 50 * tries);
    }
  }

  get tag(): string {
    return this.owner.tag;
  }

  /** Earlier owners that died without letting go. */
  dead(): Owner[] {
    return owners(this.treeStore).filter((owner) => !isAlive(owner.process));
  }

  /** Says which run is alive. */
  announce(run: string): void {
    store(lockFile(this.treeStore, this.tag), { ...this.owner, run });
  }

  release(owner = this.owner): void {
    removePath(lockFile(this.treeStore, owner.tag));
  }
}

function busy({ process: { pid, host }, root, since }: Owner): RalphError {
  return new RalphError(
    'busy',
    t`Another loop holds this working tree: process ${pid} on ${host}, in ${root}, since ${new Date(since).toLocaleString()}.`,
    t`Wait for it, stop it with "ralph-loop cancel", or start this one with --worktree.`,
  );
}
