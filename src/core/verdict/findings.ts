/** What a reader of the result should know about a piece of work, whatever its verdict. */
export type Finding =
  /** With `isEarlier`, an earlier attempt said why. */
  | { kind: 'tests-changed'; why: string; files: string[]; isEarlier?: true }
  /** `discarded` are those that held the user's work. */
  | { kind: 'put-back'; files: string[]; ref: string; discarded?: string[] }
  /** `awaited` has the keys of the failures that are left for a later story. */
  | { kind: 'tests-first'; why: string; awaited: string[] }
  /** Settings of the checks that were only made stricter, or excuse only the story's own new code. */
  | { kind: 'settings'; change: 'stricter' | 'exception'; files: string[] }
  | { kind: 'suppressions'; files: string[] }
  | { kind: 'non-null'; count: number }
  | { kind: 'user-files'; files: string[] }
  /** Source that an ignore rule hides, and submodules and nested repositories with changes. */
  | { kind: 'uncommittable'; files: string[] }
  | { kind: 'flaky'; tests: string[] }
  | { kind: 'no-work' };
