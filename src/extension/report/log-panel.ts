import path from 'node:path';
import { t } from '@vscode/l10n';
import type * as vscode from 'vscode';
import { dotted, JournalReader, oneLine, ownEntries, readIteration } from '../../core/api';
import type { Target } from '../views/row';
import { allRuns } from '../views/run-rows';
import type { Workbench } from '../workbench';
import { LOG_COMMANDS, logPage } from './log-page';
import { Tab } from './tab';

const tab = new Tab('ralph.log', LOG_COMMANDS);

/** Shows the iteration whose agent wrote `target.log`. False if that is another log, or is no longer kept. */
export function openLog(
  { context, roots }: Workbench,
  { root, log = '' }: Target,
  restored?: vscode.WebviewPanel,
): boolean {
  const dir = path.dirname(log);
  const begun = ownEntries(new JournalReader(dir).read())
    .filter((entry) => entry.type === 'iteration-started')
    .find((entry) => path.basename(entry.log) === path.basename(log));
  if (!begun) return false;
  const { iteration, story, attempt } = begun;
  const isLive = allRuns(roots.all).some(({ run }) => run.active.some((each) => each.log === log));
  const name = story ? dotted(oneLine(story.id, 30), t`Attempt ${attempt}`) : t`Iteration ${iteration}`;
  void context.workspaceState.update('tab:ralph.log', { root, log });
  tab.show(
    context,
    name,
    (webview, frame) =>
      void (webview.html = logPage(frame, readIteration(dir, iteration), isLive ? { root, log } : undefined)),
    restored,
  );
  return true;
}
