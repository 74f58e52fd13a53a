/** What a reader of the result should know about a piece of work, whatever its verdict. */
export type Finding =
  | {
      kind: 'tests-changed';
      why: string;
      files: string[];
      /** An earlier attempt gave it. */ isEarlier?: true;
    }
  | {
      kind: 'put-back';
      files: string[];
      ref: string;
      /** Those that held the user's work. */ discarded?: string[];
    }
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
