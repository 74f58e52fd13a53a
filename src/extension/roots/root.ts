import path from 'node:path';
import * as vscode from 'vscode';
import {
  type Draft,
  realPath,
  type RunRequest,
  type RunStatus,
  type Status,
  StatusReader,
} from '../../core/api';
import type { Loop } from '../runner/line';
import type { RootStatus } from '../views/row';

/** What the workspace remembers of a root. */
interface Memory {
  /** What the user has allowed to run. */
  allowed: string[];
  /** The latest run that was started from this workspace, and with what. */
  loop: { run: string; loop: Loop };
  /** One that is neither saved nor discarded. The plan may change before it is looked at again. */
  draft: Omit<Draft, 'plan'> & { file: string };
  /** A start or a command may yet fail, and a long text should not have to be typed again. */
  [typed: `typed${string}`]: string;
}

/** A folder where loops run, and its latest status. */
export class Root implements RootStatus {
  private readonly reader: StatusReader;
  status: Status;

  constructor(
    readonly root: string,
    readonly folder: vscode.WorkspaceFolder,
    /** Where the repository keeps its runs. Unset outside a repository. */
    readonly store: string | undefined,
    /** The plan that the user chose among several. */
    readonly planFile: string | undefined,
    private readonly memory: vscode.Memento,
  ) {
    this.reader = new StatusReader(root, planFile);
    this.status = this.reader.read();
  }

  read(): void {
    this.status = this.reader.read();
  }

  recall<Key extends keyof Memory>(key: Key): Memory[Key] | undefined {
    return this.memory.get(`${key}:${this.root}`);
  }

  remember<Key extends keyof Memory>(key: Key, value: Memory[Key] | undefined): void {
    void this.memory.update(`${key}:${this.root}`, value);
  }

  /** The absolute path of the plan that is shown, also of one that cannot be read. */
  get plan(): string | undefined {
    const { plan, planFailure } = this.status;
    return plan ? path.resolve(this.root, plan.path) : planFailure?.place?.file;
  }

  /** The copy of the plan in this folder, while a loop in a worktree has another. */
  get ownPlan(): string | undefined {
    const { plan, status, root } = this;
    const worktree = status.plan?.worktree;
    return plan && worktree ? path.resolve(root, path.relative(worktree, plan)) : plan;
  }

  /** The latest loop on the plan that is shown. */
  get planRun(): RunStatus | undefined {
    return this.status.runs.find(({ root, plan }) => plan && path.resolve(root, plan) === this.plan);
  }

  /** The folders inside the opened one where a loop has run. A fix or prompt loop leaves no file to find them by. */
  packagesWithRuns(): string[] {
    const inside = realPath(this.folder.uri.fsPath) + path.sep;
    return this.status.runs
      .map(({ root, origin = root }) => origin)
      .filter((each) => each.startsWith(inside));
  }

  /** What every request to the core begins with. */
  get where(): Omit<RunRequest, 'goal'> {
    return { cwd: this.root, planFile: this.planFile, flags: {}, settings: this.settings() };
  }

  /** Only the settings that the user has set, so that a default never hides what would be detected. */
  settings(): Record<string, unknown> {
    const section = vscode.workspace.getConfiguration('ralph', this.folder);
    const set = Object.keys(section).filter((key) => {
      const { defaultValue, globalValue, workspaceValue, workspaceFolderValue } = section.inspect(key) ?? {};
      return (
        defaultValue !== undefined && (workspaceFolderValue ?? workspaceValue ?? globalValue) !== undefined
      );
    });
    return Object.fromEntries(set.map((key) => [key, section.get(key)]));
  }
}
