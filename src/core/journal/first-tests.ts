import type { TreeChange, TreeEntry } from '../git/tree';
import type { Feedback } from '../prompt/build';

/** How far a story has come with the tests that are written before its work. */
export type FirstTests =
  /** `answer` is set from the end of the author's call until its tests have been run. */
  | {
      state: 'writing';
      tries: number;
      feedback?: Feedback;
      answer?: { untestable?: string; brokeOff: boolean };
    }
  /** `ref` keeps the `files`. `failed` has the tests' names by verifier, which an edit of the user's may outdate. */
  | {
      state: 'written';
      ref: string;
      files: TreeEntry[];
      failed: Record<string, string[]>;
      failures: string[];
      /** One of them ran and failed, which says more than not loading does. */
      hasAsserted?: boolean;
      isEdited?: boolean;
    }
  /** With `wasSilent`, the author's last call failed having done nothing. */
  | { state: 'none'; why: string; wasSilent?: boolean };

/** The user may correct a test that was written first, and a formatter may tidy it. Neither is the worker's doing. */
export function withEdits(
  tests: FirstTests | undefined,
  edits: Map<string, TreeChange>,
): FirstTests | undefined {
  if (tests?.state !== 'written' || !tests.files.some(({ path }) => edits.has(path))) return tests;
  const files = tests.files.map((file) => {
    const edit = edits.get(file.path);
    return edit?.before.oid === file.oid ? edit.after : file;
  });
  return { ...tests, files, isEdited: true };
}
