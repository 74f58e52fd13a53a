import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import {
  findRepository,
  findRoot,
  forgetPlans,
  isLive,
  PLAN_GLOBS,
  realPath,
  TOOL_GLOBS,
} from '../../core/api';
import type { RootStatus } from '../views/row';
import { allRuns } from '../views/run-rows';
import { Root } from './root';

/** A package in a monorepo is a root of its own. The depth is bounded so that the search is short. */
const NESTED = '{*,*/*,*/*/*}/.ralph/{prd,config}.json';
const MOST_NESTED = 50;

/** Watchers miss things, and a runner that was killed writes nothing, so the roots are also polled. */
const READ_AFTER_MS = { change: 50, live: 1000, idle: 3000 };

/** The roots of this window, kept up to date. It is the one source of everything that the views show. */
export class Roots implements vscode.Disposable {
  all: Root[] = [];
  private nested: vscode.Uri[] = [];
  private readonly pointedAt: vscode.Uri[] = [];
  private readonly changed = new vscode.EventEmitter<RootStatus[]>();
  readonly onDidRead = this.changed.event;
  private readonly watchers = new Map<string, vscode.Disposable>();
  private timer?: { handle: NodeJS.Timeout; due: number };

  constructor(private readonly memory: vscode.Memento) {
    this.watchers.set(
      'workspace',
      vscode.Disposable.from(
        watch(`**/{${[...PLAN_GLOBS, ...TOOL_GLOBS].join(',')}}`, () => this.readIn(READ_AFTER_MS.change)),
        // These say which of the plans in Task Master's file is the current one.
        watch('**/.taskmaster/{state,config}.json', () => {
          forgetPlans();
          this.all = [];
          this.read();
        }),
        watch('**/.ralph/{prd,config}.json', () => void this.search(), true),
        vscode.workspace.onDidChangeWorkspaceFolders(() => void this.search()),
      ),
    );
    void this.search();
  }

  /** Calls `listener` now, and after every reading. */
  follow(listener: (roots: RootStatus[]) => void): vscode.Disposable {
    listener(this.snapshot());
    return this.onDidRead(listener);
  }

  get(root: string): Root | undefined {
    return this.all.find((each) => each.root === root);
  }

  /** The innermost root that holds `file`. */
  around(file: string): Root | undefined {
    return this.all
      .filter(({ root }) => (realPath(file) + path.sep).startsWith(root + path.sep))
      .sort((a, b) => b.root.length - a.root.length)[0];
  }

  /** The root whose plan this is. */
  ofPlan({ uri }: { uri: vscode.Uri }): Root | undefined {
    return uri.scheme === 'file' ? this.all.find(({ plan }) => plan === realPath(uri.fsPath)) : undefined;
  }

  unsavedPlan(root: Root): vscode.TextDocument | undefined {
    return vscode.workspace.textDocuments.find((each) => each.isDirty && this.ofPlan(each) === root);
  }

  /** The root that a terminal in `folder` would have. It is one of this window's from now on. */
  adopt(folder: vscode.Uri): Root | undefined {
    this.pointedAt.push(folder);
    this.read();
    return this.around(folder.fsPath);
  }

  async choosePlan({ root, plan, ownPlan }: Root, file: string): Promise<void> {
    await this.memory.update(`plan:${root}`, file === plan ? ownPlan : file);
    this.read();
  }

  read(): void {
    clearTimeout(this.timer?.handle);
    this.timer = undefined;
    try {
      this.all = this.arrange();
      this.changed.fire(this.snapshot());
    } finally {
      const live = allRuns(this.all).some(({ run }) => isLive(run));
      this.readIn(live ? READ_AFTER_MS.live : READ_AFTER_MS.idle);
    }
  }

  dispose(): void {
    clearTimeout(this.timer?.handle);
    vscode.Disposable.from(this.changed, ...this.watchers.values()).dispose();
  }

  private snapshot(): RootStatus[] {
    return this.all.map(({ root, status }) => ({ root, status }));
  }

  private readIn(ms: number): void {
    const due = performance.now() + ms;
    if (this.timer && this.timer.due <= due) return;
    clearTimeout(this.timer?.handle);
    this.timer = { handle: setTimeout(() => this.read(), ms), due };
  }

  private async search(): Promise<void> {
    const found = await vscode.workspace.findFiles(NESTED, '**/node_modules/**', MOST_NESTED);
    this.nested = found.map((file) => vscode.Uri.joinPath(file, '..', '..')).sort();
    this.readIn(0);
  }

  /** A root can move or gain a repository at any time, as with `git init`. */
  private arrange(): Root[] {
    const opened = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri);
    const starts = [...opened, ...this.nested, ...this.pointedAt].flatMap((uri) => {
      const folder = vscode.workspace.getWorkspaceFolder(uri);
      return folder && uri.scheme === 'file' ? [{ start: uri.fsPath, folder }] : [];
    });
    const roots = new Map<string, Root>();
    // The list grows on the way.
    for (const { start, folder } of starts) {
      if (!fs.existsSync(start)) continue;
      const repository = findRepository(realPath(start));
      const root = findRoot(realPath(start), repository?.top ?? realPath(folder.uri.fsPath));
      if (roots.has(root)) continue;
      const store = repository && path.join(repository.commonDir, 'ralph');
      const found = this.refreshed(root, folder, store);
      roots.set(root, found);
      starts.push(...found.packagesWithRuns().map((each) => ({ start: each, folder })));
      if (store && !this.watchers.has(store) && fs.existsSync(store)) {
        const pattern = new vscode.RelativePattern(vscode.Uri.file(store), '**/*.jsonl');
        this.watchers.set(
          store,
          watch(pattern, () => this.readIn(READ_AFTER_MS.change)),
        );
      }
    }
    return [...roots.values()];
  }

  private refreshed(root: string, folder: vscode.WorkspaceFolder, store: string | undefined): Root {
    const chosen = this.memory.get<string>(`plan:${root}`);
    const planFile = chosen !== undefined && fs.existsSync(chosen) ? chosen : undefined;
    const known = this.all.find((each) => each.root === root);
    if (!known || known.store !== store || known.planFile !== planFile) {
      return new Root(root, folder, store, planFile, this.memory);
    }
    known.read();
    return known;
  }
}

function watch(pattern: vscode.GlobPattern, listener: () => void, ignoreEdits = false): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern, false, ignoreEdits);
  for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(listener);
  return watcher;
}
