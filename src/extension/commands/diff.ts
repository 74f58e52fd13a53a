import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { changedFiles, findProject } from '../../core/api';
import { revisionUri } from '../views/revisions';
import type { Target } from '../views/row';
import { storyRow } from '../views/story-rows';
import { type Call, nothing } from './call';

export async function showDiff(call: Call): Promise<void> {
  const { root } = await call.root();
  const diff = call.target.diff ?? (await diffOfStory(call));
  if (!diff) nothing(t`There are no changes to show.`);
  const { commitish, title, files } = diff;
  const changes = (await changedFiles(findProject(root), commitish))
    .filter(({ path: file }) => files?.includes(file) ?? true)
    // The loop's own files come last: the work is what the reader came for.
    .sort((a, b) => Number(a.path.startsWith('.ralph/')) - Number(b.path.startsWith('.ralph/')));
  const sides = changes.map(({ path: file, kind }) => [
    vscode.Uri.file(path.resolve(root, file)),
    kind === 'added' ? undefined : revisionUri({ root, file, commitish: `${commitish}^` }),
    kind === 'deleted' ? undefined : revisionUri({ root, file, commitish }),
  ]);
  if (sides.length === 0) nothing(t`There are no changes to show.`);
  await vscode.commands.executeCommand('vscode.changes', title, sides);
}

async function diffOfStory(call: Call): Promise<Target['diff']> {
  const { root, story } = await call.story(
    ['done', 'parked', 'review'],
    t`Whose changes do you want to see?`,
  );
  return storyRow(root, story).target.diff;
}
