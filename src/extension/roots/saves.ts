import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  beginSave,
  carryEdit,
  decodeText,
  freshenPlan,
  type PlanSave,
  planSaved,
  readIfPresent,
  realPath,
  replaceFile,
} from '../../core/api';
import { button } from '../dialogs/buttons';
import { inform, warn } from '../dialogs/notify';
import { allRuns } from '../views/run-rows';
import type { Root } from './root';
import type { Roots } from './roots';

type Document = vscode.TextDocument;

/** Tells the loops what the user saves, so that it is not taken for the agent's, and keeps a save from undoing their work. */
export function reportSaves(roots: Roots): vscode.Disposable {
  /** For a plan, the file as it was when the editor last read or wrote it. */
  const shown = new WeakMap<Document, Buffer>();
  const underWay = new WeakMap<Document, { before?: Buffer; ends: (() => void)[] }>();
  const readIfPlan = (document: Document): Buffer | undefined =>
    (roots.ofPlan(document) ?? rootOfCopy(roots, document)) && readIfPresent(document.fileName);
  const noteShown = (document: Document): void => {
    const bytes = document.isDirty ? undefined : readIfPlan(document);
    // At the first key, a document does not count as dirty yet.
    if (bytes && withoutCr(decodeText(bytes)) === withoutCr(document.getText())) shown.set(document, bytes);
  };
  return vscode.Disposable.from(
    roots.onDidRead(() =>
      vscode.workspace.textDocuments
        .filter((each) => !shown.has(each) && !underWay.has(each))
        .forEach(noteShown),
    ),
    vscode.workspace.onDidOpenTextDocument(noteShown),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      // A save sends one without any, before it is reported.
      if (contentChanges.length > 0) noteShown(document);
    }),
    vscode.workspace.onWillSaveTextDocument(({ document }) => {
      underWay.set(document, { before: readIfPlan(document), ends: beginSaves(roots, document) });
    }),
    vscode.workspace.onDidSaveTextDocument((document) => {
      // "Save without Formatting" is not announced.
      const { before, ends = beginSaves(roots, document) } = underWay.get(document) ?? {};
      underWay.delete(document);
      const after = readIfPlan(document);
      if (after) {
        planWasSaved(roots, document, { shown: shown.get(document), before, after });
        shown.set(document, after);
      }
      for (const end of ends) end();
      if (after) roots.read();
    }),
  );
}

function planWasSaved(roots: Roots, document: Document, save: PlanSave): void {
  const [root, origin] = [roots.ofPlan(document), rootOfCopy(roots, document)];
  if (origin) return carry(roots, origin, save.shown ?? save.before, save.after);
  if (root?.plan === undefined) return;
  // The editor notices that a file has changed under unsaved edits only if its size has, and a tick leaves that the same.
  const fresh = freshenPlan(root.root, root.plan, save);
  planSaved(root.root, root.plan, save.before ?? save.shown, fresh);
  if (fresh.equals(save.after)) return;
  replaceFile(root.plan, fresh);
  inform(t`The loop changed the plan while you were editing it. Your save keeps both changes.`);
}

const withoutCr = (text: string): string => text.replace(/^\uFEFF|\r/g, '');

/** The root whose loop has taken a copy of this plan into a worktree. */
const rootOfCopy = (roots: Roots, { uri }: Document): Root | undefined =>
  roots.all.find(
    ({ status, ownPlan }) =>
      status.plan?.worktree && uri.scheme === 'file' && ownPlan === realPath(uri.fsPath),
  );

/** An interrupted run counts too: its last turn is judged when it goes on. */
function beginSaves(roots: Roots, { fileName, uri }: Document): (() => void)[] {
  if (uri.scheme !== 'file') return [];
  const unfinished = allRuns(roots.all).filter(({ run }) => run.state !== 'finished');
  return unfinished.flatMap(({ run }) => beginSave(run.root, fileName) ?? []);
}

function carry(roots: Roots, root: Root, before: Buffer | undefined, after: Buffer): void {
  const isCarried =
    before && root.plan && (before.equals(after) || carryEdit(root.root, root.plan, before, after));
  roots.read();
  if (isCarried || root.status.plan?.worktree === undefined) return;
  warn(t`The loop has its own copy of this plan, in its worktree, and this edit could not be made there.`, {
    ...button('ralph.openPlan', { root: root.root }),
    title: t`Open the Loop's Plan`,
  });
}
