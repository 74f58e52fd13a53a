import path from 'node:path';
import * as vscode from 'vscode';
import { dotted, isLive, kindName, type RunStatus } from '../../core/api';
import type { Root } from '../roots/root';
import type { Roots } from '../roots/roots';
import { allRuns } from '../views/run-rows';
import { RunScreen, type Showing } from './screen';

/** The terminals that show runs in this window. */
export class Terminals implements vscode.Disposable {
  /** The editor does not say which terminal a task has, so that one is known by the task's name. */
  private readonly screens = new Map<RunScreen, vscode.Terminal | string>();

  constructor(private readonly roots: Roots) {}

  task(
    definition: vscode.TaskDefinition,
    scope: vscode.Task['scope'] = vscode.TaskScope.Workspace,
    name: string,
    /** It is given the definition with its variables filled in. */
    begin: (resolved: vscode.TaskDefinition) => ReturnType<Showing['begin']>,
  ): vscode.Task {
    const execution = new vscode.CustomExecution((resolved) => {
      const screen = new RunScreen(this.roots, { begin: () => begin(resolved), isTask: true });
      this.screens.set(screen, name);
      return Promise.resolve(screen);
    });
    const task = new vscode.Task(definition, scope, name, 'Ralph', execution, []);
    task.presentationOptions = { clear: true, echo: false, showReuseMessage: false };
    return task;
  }

  /** Shows a run that this window has just started, as a task. */
  async showStarted(root: Root, run: RunStatus): Promise<void> {
    const task = this.task({ type: 'ralph', run: run.id }, root.folder, this.nameOf(run), () =>
      Promise.resolve(run),
    );
    // In a terminal that is used again, the editor says of any exit code that the process "failed to launch".
    task.presentationOptions = { ...task.presentationOptions, panel: vscode.TaskPanelKind.New };
    for (const earlier of vscode.window.terminals) if (earlier.name === task.name) earlier.dispose();
    await vscode.tasks.executeTask(task);
  }

  /** Shows any run. It is not a task, because the editor saves every open file before it runs one. */
  show(run: RunStatus, preserveFocus = false): void {
    const own = [...this.screens].find(([screen]) => screen.run?.id === run.id)?.[1];
    const open =
      typeof own === 'string' ? vscode.window.terminals.findLast(({ name }) => name.includes(own)) : own;
    (open ?? this.create(run)).show(preserveFocus);
  }

  /** A run outlives the window, but is never hidden. */
  bringBack(): void {
    for (const { run } of allRuns(this.roots.all)) if (isLive(run) && !run.chat) this.show(run, true);
  }

  dispose(): void {
    for (const screen of this.screens.keys()) screen.dispose();
  }

  private create(run: RunStatus): vscode.Terminal {
    // An earlier replay has ended, and would only pile up.
    for (const [screen, terminal] of this.screens) {
      if (!screen.isClosed) continue;
      if (typeof terminal !== 'string') terminal.dispose();
      this.screens.delete(screen);
    }
    const pty = new RunScreen(this.roots, { begin: () => Promise.resolve(run) });
    const iconPath = new vscode.ThemeIcon('sync');
    const name = this.nameOf(run);
    const terminal = vscode.window.createTerminal({ name, pty, iconPath, isTransient: true });
    this.screens.set(pty, terminal);
    return terminal;
  }

  private nameOf(run: RunStatus): string {
    const place = run.worktree ? run.branch : this.roots.all.length > 1 && path.basename(run.root);
    return dotted(kindName(run.kind), place);
  }
}
