import type { Verifier } from '../config/config';

/** A compiler's or linter's finding, or one match of an `absent` verifier. */
export interface Diagnostic {
  /** From the root, with `/`. Unset for one that names no file. */
  file?: string;
  line?: number;
  column?: number;
  /** `CS8602`, `TS2345`, `no-unused-vars` */
  code?: string;
  severity: 'error' | 'warning';
  message: string;
  /** The step that reported it, such as a tool or one project of a build. One that fails can hide later ones. */
  stage: string;
}

export interface TestResult {
  /** The same from run to run, and unique within one result as far as the tool allows. */
  name: string;
  status: 'passed' | 'failed' | 'skipped';
  file?: string;
  line?: number;
  /** For a failure: what was expected, and what was found. */
  message?: string;
}

export interface TestCounts {
  passed: number;
  failed: number;
  skipped: number;
}

/** One run of one verifier. It is plain JSON, so that it can be stored. */
export interface CheckResult {
  verifier: Verifier;
  /** `missing`: it could not start (no such command or script, or a pattern that covers no file). */
  state: 'green' | 'red' | 'timed-out' | 'missing';
  /** Without exact repeats. */
  diagnostics: Diagnostic[];
  /** The tests that the output names. Many tools name only those that fail. */
  tests: TestResult[];
  /** Unset where the output does not say: unknown is not zero. */
  counts?: TestCounts;
  /** The last few kilobytes of the output, as plain text. */
  tail: string;
  /** The absolute path of the full output. */
  log: string;
  ms: number;
}
