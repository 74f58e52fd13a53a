import type { Diagnostic, TestCounts, TestResult } from '../result';
import { BoundedMap, Diagnostics } from './bounded';
import { FailureText } from './failure';
import type { Paths } from './paths';

const MAX_PASSING = 50_000;
/** Only so many failures keep a message. No prompt has room for more. */
const MAX_EXPLAINED = 500;

/** Of tests that share a name, the weightiest speaks for all. */
const WEIGHT = { skipped: 0, passed: 1, failed: 2 };

/** A diagnostic as a reader found it: the path as printed, and numbers as text. */
export interface Reported extends Pick<Diagnostic, 'file' | 'code' | 'message' | 'stage'> {
  line?: string;
  column?: string;
  /** The tool's word. Whatever is no warning is an error. */
  severity?: string;
  /** The step at which the tool gave up, such as `syntax`. */
  stoppedAt?: string | false;
}

/** What the readers have found in one run's output. */
export class Findings {
  readonly diagnostics = new Diagnostics();
  /** Lines of no known tool that call themselves an error or a warning, or carry a code. */
  readonly labelled = new Diagnostics();
  /** Lines that only begin with a place, as a log's also do. */
  readonly unlabelled = new Diagnostics();
  failing = new BoundedMap<TestResult>();
  /** Apart, so that they cannot crowd out a failure. Past the limit only the counts speak for them: in half a list, tests would seem to be gone. */
  private others = new BoundedMap<TestResult>(MAX_PASSING);
  counts?: TestCounts;
  /** The tool says that it has more problems than it printed. */
  isCapped = false;
  /** The ends of the folders whose test reports the tool did not write again, because they still hold. */
  readonly upToDate = new Set<string>();
  private explained = 0;

  constructor(readonly paths: Paths) {}

  /** A reader may go on to add to the message of what this returns. */
  diagnostic({ stoppedAt, ...reported }: Reported, list = this.diagnostics): Diagnostic {
    const diagnostic: Diagnostic = {
      ...reported,
      file: reported.file && this.paths.relative(reported.file),
      line: Number(reported.line) || undefined,
      column: Number(reported.column) || undefined,
      severity: /^warn/i.test(reported.severity ?? '') ? 'warning' : 'error',
      message: this.paths.scrub(reported.message.trim()),
      ...(stoppedAt && { stage: `${reported.stage} ${stoppedAt}`, stopsEarly: true }),
    };
    list.add(diagnostic);
    return diagnostic;
  }

  /** `titles` go from the outermost suite to the test. */
  test(titles: string[], status: TestResult['status'], file?: string): TestResult {
    const name = this.paths.scrub(titles.join(' > '));
    const test = this.failing.get(name) ?? this.others.get(name) ?? { name, status };
    if (WEIGHT[status] > WEIGHT[test.status]) test.status = status;
    if (file) test.file ??= this.paths.relative(file);
    (test.status === 'failed' ? this.failing : this.others).keep(name, test);
    return test;
  }

  get tests(): TestResult[] {
    return [...new Set([...(this.others.isFull ? [] : this.others.values()), ...this.failing.values()])];
  }

  /** Takes the tests of `other` in place of its own. */
  adoptTests(other: Findings): void {
    ({ failing: this.failing, others: this.others, counts: this.counts } = other);
  }

  failure(titles: string[], file?: string, known?: Pick<TestResult, 'ran' | 'unloaded'>): FailureText {
    return this.explain(Object.assign(this.test(titles, 'failed', file), known));
  }

  /** A test file that did not load is one failing test. */
  unloaded(printed: string): FailureText {
    return this.failure([this.paths.relative(printed)], printed, { unloaded: true });
  }

  /** Adds one summary. An empty one says that the tool ran no tests. */
  count({ passed = 0, failed = 0, skipped = 0 }: Partial<TestCounts>): void {
    this.counts ??= { passed: 0, failed: 0, skipped: 0 };
    this.counts.passed += passed;
    this.counts.failed += failed;
    this.counts.skipped += skipped;
  }

  explain(test: TestResult): FailureText {
    // Tools repeat failures in a summary. What is said of a copy is lost.
    const isWanted = test.message === undefined && this.explained++ < MAX_EXPLAINED;
    return new FailureText(isWanted ? test : { ...test }, this.paths);
  }
}
