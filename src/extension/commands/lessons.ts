import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { addToGuide } from '../../core/api';
import { withoutIcons } from '../views/inert';
import { answer, type Call, nothing } from './call';
import { reveal } from './open';

export async function keepLesson(call: Call): Promise<void> {
  const { root, status } = await call.root();
  const lesson = call.target.lesson ?? (await askForLesson(status.lessons ?? []));
  await vscode.workspace.saveAll(false);
  await reveal(addToGuide(root, lesson));
}

async function askForLesson(lessons: string[]): Promise<string> {
  if (lessons.length === 0) nothing(t`No agent has written a lesson yet.`);
  const items = lessons.toReversed().map((lesson) => ({ label: withoutIcons(lesson), lesson }));
  return (await answer(vscode.window.showQuickPick(items, { placeHolder: t`Which lesson?` }))).lesson;
}
