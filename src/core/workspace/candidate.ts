import type { Sides } from '../git/change';
import { filesOf, isInTree } from '../git/files';
import { beforeOf, pathsOf, type TreeChange } from '../git/tree';
import { findJunk } from '../guard/junk';
import type { Obstacle } from '../verdict/facts';
import type { Finding } from '../verdict/findings';
import type { Checkout } from './checkout';
import type { Work } from './work';

/** How the work got into the tree: in an agent's turn, or out of a ref. */
export interface Arrival {
  /** Why it cannot be accepted, whatever the checks say. */
  obstacle?: Obstacle;
  /** What the guard put back. */
  findings: Finding[];
  /** The lines that the agent added to the log of the progress file. */
  notes?: string[];
  /** Whether the agent did anything at all, and whether any of that has stayed. */
  acted: boolean;
  progressed: boolean;
  /** The agent flipped its story's marker, which is a claim and no more. */
  ticked: boolean;
  /** The files that it had changed then. The user may take some away while the checks run. */
  arrived?: string[];
  /** The user saved files during the turn, which have not been taken in yet. */
  userSaved?: boolean;
}

/** Work as one immutable tree, which the guard has been through. */
export interface Candidate extends Readonly<Arrival>, Readonly<Sides> {
  readonly base: string;
  readonly tree: string;
  readonly changes: TreeChange[];
  /** The changed files in which the user had uncommitted work. */
  readonly userFiles: string[];
  /** What the agent changed where no commit can hold it. */
  readonly uncommittable: string[];
  /** Why some of it should be in no commit. */
  readonly junk: string[];
}

export const NO_TURN: Arrival = { findings: [], acted: false, progressed: false, ticked: false };

export async function candidateOf(checkout: Checkout, work: Work, arrival: Arrival): Promise<Candidate> {
  const { project, byProducts } = checkout;
  const changes = await checkout.changes(work.base, work.seen);
  const userFiles = new Set(work.userFiles);
  return {
    arrived: pathsOf(changes),
    ...arrival,
    base: work.base,
    tree: work.seen,
    changes,
    before: filesOf(project, work.base, beforeOf(changes)),
    after: filesOf(project, work.seen, []),
    userFiles: pathsOf(changes).filter((file) => userFiles.has(file) && !byProducts.has(file)),
    uncommittable: (work.uncommittable ?? []).filter((file) => isInTree(checkout.resolve(file))),
    junk: await findJunk(
      project,
      changes,
      work.committed.length > 0 ? `${work.baseCommit}^` : work.head.commit,
    ),
  };
}
