import fs from 'node:fs';
import * as vscode from 'vscode';
import { planSaved, readIfPresent, realPath } from '../../core/api';
import type { Root } from './root';
import type { Roots } from './roots';

export function rootOfPlan(roots: Roots, { uri }: vscode.TextDocument): Root | undefined {
  return uri.scheme === 'file' ? roots.all.find(({ plan }) => plan === realPath(uri.fsPath)) : undefined;
}

/** Tells a running loop that an edit of the plan is the user's, so that it is not put back as the agent's. */
export function reportPlanSaves(roots: Roots): vscode.Disposable {
  const before = new WeakMap<vscode.TextDocument, Buffer | undefined>();
  return vscode.Disposable.from(
    vscode.workspace.onWillSaveTextDocument(({ document }) => {
      if (rootOfPlan(roots, document)) before.set(document, readIfPresent(document.fileName));
    }),
    vscode.workspace.onDidSaveTextDocument((document) => {
      const root = rootOfPlan(roots, document);
      if (root?.plan === undefined) return;
      planSaved(root.root, root.plan, before.get(document), fs.readFileSync(root.plan));
      roots.read();
    }),
  );
}
