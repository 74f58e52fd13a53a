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
  /**
   * The tool gave up here, as at a syntax error, so problems that it does not report may still be there.
   * `stage` is then the stage that it hides, a space, and the name of the step.
   */
  stopsEarly?: boolean;
  /** Set on one that stands for so many problems, which are too many to list. */
  count?: number;
}

export interface TestResult {
  /** The same from run to run, and unique within one result as far as the tool allows. */
  name: string;
  status: 'passed' | 'failed' | 'skipped';
  file?: string;
  line?: number;
  /** For a failure: what was expected, and what was found. */
  message?: string;
  /** It stands for a file or package that did not load. Once that loads, its real tests take this one's place. */
  unloaded?: boolean;
  /**
   * For a failure: it is known to have run, and failed by an assertion or an exception. Unset for one that did
   * not load, or missed a module or a name.
   */
  ran?: true;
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
  /** There was more than is kept, so a problem that is not listed may still be there. */
  isCapped?: boolean;
  /** Why it gave no answer, where that is known. It says more than `state`, and views show it instead. */
  cause?: string;
  /** The absolute path of a picture of the page that it looked at. */
  screenshot?: string;
  /** The last few kilobytes of the output, as plain text. */
  tail: string;
  /** The absolute path of the full output. */
  log: string;
  ms: number;
}

export const TAIL_BYTES = 4096;

export interface CheckOptions {
  root: string;
  /** The absolute path for the full output. */
  log: string;
  /** The run's tag, by which processes that a crash left are found. */
  tag?: string;
  signal?: AbortSignal;
  /** From the root: a plan or progress file in an unusual place, which an `absent` verifier leaves out. */
  ownFiles?: string[];
}
