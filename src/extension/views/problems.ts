import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import {
  type Diagnostic,
  type Failure,
  isLive,
  plain,
  planFaults,
  readIfPresent,
  readProblems,
  type RunStatus,
} from '../../core/api';
import type { Root } from '../roots/root';
import type { Roots } from '../roots/roots';
import { allRuns } from './run-rows';

/** A problem whose `file` is absolute. */
type Problem = Omit<Diagnostic, 'stage'> & { file: string };

const TYPING_PAUSE_MS = 300;

/** Fills the Problems panel with what the verifiers last reported, and with the faults of the plans. */
export function showProblems(roots: Roots): vscode.Disposable {
  const [checks, plans] = [new Panel('ralph-checks'), new Panel('ralph-plan')];
  const showFaults = (): void =>
    plans.show(
      roots.all.map((root) => [root.status.planFailure, roots.unsavedPlan(root)?.version]),
      () => roots.all.flatMap((root) => faults(roots, root)),
    );
  let saves = 0;
  let typing: NodeJS.Timeout | undefined;
  return vscode.Disposable.from(
    checks.collection,
    plans.collection,
    roots.onDidRead((all) => {
      const runs = allRuns(all).map(({ run }) => run);
      checks.show([saves, runs.map(({ id, updatedAt }) => [id, updatedAt])], () => runs.flatMap(problemsOf));
      showFaults();
    }),
    vscode.workspace.onDidSaveTextDocument(() => saves++),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (!roots.ofPlan(document)) return;
      clearTimeout(typing);
      typing = setTimeout(showFaults, TYPING_PAUSE_MS);
    }),
  );
}

/** Once a run is over nothing checks again, so a file's problems go when the file changes. */
function problemsOf(run: RunStatus): Problem[] {
  const isCurrent = (file: string): boolean =>
    isLive(run) || (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) <= run.updatedAt;
  return readProblems(run.dir)
    .flatMap(({ file, ...rest }) =>
      file === undefined ? [] : { ...rest, file: path.resolve(run.root, file) },
    )
    .filter(({ file }) => isCurrent(file));
}

function faults(roots: Roots, root: Root): Problem[] {
  const { plan: file, status } = root;
  const document = roots.unsavedPlan(root);
  if (file === undefined || !(document ?? status.planFailure?.place?.line)) return [];
  const bytes = document ? Buffer.from(document.getText()) : readIfPresent(file);
  const problem = ({ place, message, remedy }: Failure): Problem => ({
    ...place,
    file: document?.fileName ?? file,
    severity: 'error',
    message: `${message} ${remedy}`,
  });
  return bytes ? planFaults(file, bytes).map(problem) : [];
}

class Panel {
  readonly collection: vscode.DiagnosticCollection;
  private readonly shown = { version: '', problems: '' };

  constructor(name: string) {
    this.collection = vscode.languages.createDiagnosticCollection(name);
  }

  /** `read` is called only if `version` has changed. */
  show(version: unknown, read: () => Problem[]): void {
    if (JSON.stringify(version) === this.shown.version) return;
    this.shown.version = JSON.stringify(version);
    const problems = read();
    if (JSON.stringify(problems) === this.shown.problems) return;
    this.shown.problems = JSON.stringify(problems);
    this.collection.clear();
    this.collection.set(problems.map((problem) => [vscode.Uri.file(problem.file), [diagnostic(problem)]]));
  }
}

function diagnostic({ line = 1, column = 1, severity, message, code }: Problem): vscode.Diagnostic {
  const start = new vscode.Position(Math.max(0, line - 1), Math.max(0, column - 1));
  const { Error, Warning } = vscode.DiagnosticSeverity;
  const shown = new vscode.Diagnostic(
    new vscode.Range(start, start),
    plain(message) || severity,
    severity === 'error' ? Error : Warning,
  );
  return Object.assign(shown, { source: 'Ralph', code });
}
