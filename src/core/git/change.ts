/** How one file differs between two snapshots. */
export interface Change {
  /** From the root, with `/`. It begins with `../` for a file elsewhere in the repository. */
  path: string;
  kind: 'added' | 'modified' | 'deleted';
}

/** Read access to the files of one snapshot. Paths are as in `Change`. */
export interface Files {
  /** The bytes, or undefined if there is no such file. */
  read(path: string): Promise<Buffer | undefined>;
  list(): Promise<string[]>;
}

/** The files before and after the work, and how they differ. */
export interface Sides {
  changes: Change[];
  before: Files;
  after: Files;
}
