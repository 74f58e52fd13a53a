import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { isLive, needsUser } from '../../core/api';
import type { Roots } from '../roots/roots';
import type { RootStatus, Row, Target } from './row';
import { allRuns, runRows } from './run-rows';
import { progressText, storiesOf, storyRows } from './story-rows';
import { RowTree } from './tree';

const STORY_MIME = 'application/vnd.code.tree.ralph.stories';

const dragAndDropController: vscode.TreeDragAndDropController<Row> = {
  dragMimeTypes: [STORY_MIME],
  dropMimeTypes: [STORY_MIME],
  handleDrag([row], transfer) {
    if (row?.tags?.includes('story')) transfer.set(STORY_MIME, new vscode.DataTransferItem(row.target));
  },
  async handleDrop(onto, transfer) {
    const dragged = transfer.get(STORY_MIME)?.value as Target | undefined;
    if (dragged?.story === undefined || onto?.target.story === undefined) return;
    if (dragged.root !== onto.target.root) return;
    await vscode.commands.executeCommand('ralph.moveStory', dragged, onto.target.story);
  },
};

/** The Stories and Runs views, and the context keys that choose their welcome and their buttons. */
export function showSidebar(roots: Roots): vscode.Disposable {
  const [stories, runs] = [new RowTree(), new RowTree()];
  const view = vscode.window.createTreeView('ralph.stories', {
    treeDataProvider: stories,
    dragAndDropController,
  });
  const keys = new Map<string, string>();
  const draw = (all: RootStatus[]): void => {
    stories.show(storyRows(all));
    runs.show(runRows(all));
    const everyStory = all.flatMap(({ status }) => storiesOf(status));
    const waiting = everyStory.filter(needsUser).length;
    const progress = progressText(everyStory);
    if (view.description !== progress) view.description = progress;
    if ((view.badge?.value ?? 0) !== waiting) {
      view.badge = { value: waiting, tooltip: t`Stories that wait for you: ${waiting}` };
    }
    for (const [key, value] of Object.entries({
      'ralph.ready': true,
      'ralph.hasPlan': everyStory.length > 0,
      'ralph.hasRuns': allRuns(all).length > 0,
      'ralph.running': allRuns(all).some(({ run }) => isLive(run)),
      'ralph.needsUser': waiting > 0,
      'ralph.plans': all.flatMap(({ root, status }) =>
        status.plan ? path.resolve(root, status.plan.path) : [],
      ),
    })) {
      if (keys.get(key) !== String(value)) void vscode.commands.executeCommand('setContext', key, value);
      keys.set(key, String(value));
    }
  };
  return vscode.Disposable.from(
    view,
    vscode.window.createTreeView('ralph.runs', { treeDataProvider: runs }),
    roots.onDidRead(draw),
  );
}
