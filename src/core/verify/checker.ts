import { t } from '@vscode/l10n';
import { detectVerifiers, hasCode } from '../checks/detect/detect';
import { harden } from '../checks/harden';
import { requirePrograms, type Start } from '../checks/require-programs';
import type { CheckResult } from '../checks/result';
import { runVerifier } from '../checks/run';
import type { Verifier } from '../config/config';
import { distinct, verifierLabel } from '../config/verifier';
import { RalphError } from '../error';
import { summarize } from '../journal/attempt';
import type { Purpose } from '../journal/events';
import { newLog } from '../journal/logs';
import { listed } from '../text/list';
import { newlyFailing, reconcileRuns } from '../verdict/results/flaky';
import { findResult, labelOf, type Problem, resultsOf } from '../verdict/results/problems';
import type { Holder } from '../workspace/checkout';
import type { Workspace } from '../workspace/workspace';
import { runSetup } from './run-setup';

/** What a run has learnt of its verifiers. It is plain JSON, so that a chat loop can keep it between its processes. */
export interface CheckMemory {
  verifiers: Verifier[];
  /** There were none at the start, so they are looked for after each attempt. */
  detecting: boolean;
  /** The problems that are none of this run's business. Unset until the first baseline. */
  tolerated?: Problem[];
  flaky: string[];
}

/** A test that is known to be flaky gets more chances: it may well fail twice in a row. */
const RERUNS_IF_FLAKY = 3;

/** Runs verifiers in one working tree, and records each run. */
export class Checker {
  private started = 0;

  constructor(
    private readonly known: CheckMemory,
    private readonly workspace: Workspace,
    private readonly holder: Holder,
    private readonly iteration?: number,
  ) {}

  /** The same run's checker for an iteration, or for another working tree. */
  at(iteration: number | undefined, workspace = this.workspace): Checker {
    return new Checker(this.known, workspace, this.holder, iteration);
  }

  /** A checker with other verifiers than the run's. */
  withOnly(verifiers: Verifier[]): Checker {
    return new Checker(
      { ...this.known, verifiers, detecting: false, tolerated: this.tolerated },
      this.workspace,
      this.holder,
    );
  }

  /** How many verifiers it has run. */
  get runs(): number {
    return this.started;
  }

  get memory(): Readonly<CheckMemory> {
    return this.known;
  }

  get verifiers(): Verifier[] {
    return this.known.verifiers;
  }

  get tolerated(): Problem[] {
    return this.known.tolerated ?? [];
  }

  learn(news: Partial<Pick<CheckMemory, 'verifiers' | 'tolerated'>>): void {
    Object.assign(this.known, news);
  }

  /** The project's verifiers, with those that can be detected by now if none were configured. */
  verifiersNow(): Verifier[] {
    const detected = this.known.detecting ? detectVerifiers(this.workspace.project.root) : [];
    return distinct([...this.verifiers, ...detected.map((verifier) => harden(verifier).verifier)]);
  }

  async runOnce(verifier: Verifier, purpose: Purpose): Promise<CheckResult> {
    const { workspace, iteration } = this;
    const { journal, signal, tag } = this.holder;
    signal.throwIfAborted();
    this.started++;
    journal.record({ type: 'check-started', purpose, iteration, label: verifierLabel(verifier) });
    const log = newLog(journal.dir, `${iteration ?? 0}-${purpose}`);
    const result = await runVerifier(verifier, {
      root: workspace.project.root,
      log,
      tag,
      signal,
      ownFiles: workspace.own.all,
    });
    signal.throwIfAborted();
    journal.record({ type: 'check-ended', purpose, iteration, check: summarize(result) });
    return result;
  }

  /** Runs the verifiers, and again each one in which a test fails that did not fail in `baseline`. */
  async run(
    verifiers: Verifier[],
    purpose: Purpose,
    baseline: CheckResult[] = [],
  ): Promise<{ results: CheckResult[]; flaky: string[] }> {
    const results: CheckResult[] = [];
    const flaky: string[] = [];
    for (const verifier of verifiers) {
      let result = await this.runOnce(verifier, purpose);
      for (let reruns = 0; reruns < RERUNS_IF_FLAKY; reruns++) {
        const failing = newlyFailing(findResult(baseline, labelOf(result)), result);
        if (failing.length === 0 || (reruns > 0 && !failing.every((name) => this.known.flaky.includes(name))))
          break;
        const both = await this.confirm(result);
        result = both.result;
        flaky.push(...both.flaky);
      }
      results.push(result);
    }
    return { results, flaky: [...new Set(flaky)] };
  }

  /** Runs the verifiers before any work. A check must be able to fail twice, so a red one is run once more. */
  async measure(verifiers: Verifier[]): Promise<CheckResult[]> {
    if (verifiers.length === 0) return [];
    return this.workspace.withoutWork(async () => {
      const results: CheckResult[] = [];
      for (const verifier of verifiers) {
        const first = await this.runOnce(verifier, 'baseline');
        results.push(
          first.state !== 'red' || 'absent' in verifier ? first : await this.confirmBaseline(first),
        );
      }
      return results;
    });
  }

  /** The same at the start of a run, which a verifier whose program is missing stops, unless `setup` brings it. */
  async measureFirst(
    verifiers: Verifier[],
    setup: string | undefined,
    open: Start['open'],
  ): Promise<CheckResult[]> {
    const { project } = this.workspace;
    const results = await this.measure(verifiers);
    const ofProject = resultsOf(this.verifiers, results);
    if (ofProject.every(({ state }) => state === 'green')) return results;
    try {
      requirePrograms(ofProject, { hasCode: hasCode(project.root), open });
      return results;
    } catch (error) {
      if (setup === undefined) throw error;
      await this.workspace.withoutWork(() => runSetup(setup, this.holder, project));
      return this.measureFirst(verifiers, undefined, open);
    }
  }

  private async confirm(first: CheckResult): Promise<{ result: CheckResult; flaky: string[] }> {
    const both = reconcileRuns(first, await this.runOnce(first.verifier, 'confirm'));
    this.known.flaky = [...new Set([...this.known.flaky, ...both.flaky])];
    return both;
  }

  private async confirmBaseline(first: CheckResult): Promise<CheckResult> {
    const { journal } = this.holder;
    const { result, flaky } = await this.confirm(first);
    if (flaky.length > 0) journal.warn(t`Flaky, and not held against any story: ${listed(flaky)}`);
    if (flaky.length > 0 || result.state !== 'green') return result;

    const message = t`${labelOf(first)} was red, and then green with nothing changed, so it cannot tell whether work is done.`;
    // Only the run's first baseline can refuse the start.
    if (this.known.tolerated === undefined)
      throw new RalphError(
        'verifier',
        message,
        t`Make it give the same answer every time, for example by turning off its cache.`,
      );
    journal.warn(message);
    return result;
  }
}
