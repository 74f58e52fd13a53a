import type * as vscode from 'vscode';
import type { Roots } from '../roots/roots';
import { failureNotice } from './fixes';
import { news } from './news';
import { notify } from './notify';
import type { RootStatus } from './row';

/** Notifies the user when a run ends or a story needs them. */
export function announceNews(roots: Roots): vscode.Disposable {
  let before: RootStatus[] = [];
  return roots.onDidRead((after) => {
    for (const item of news(before, after)) {
      notify('failure' in item ? failureNotice(item.failure, item.root) : item);
    }
    before = after;
  });
}
