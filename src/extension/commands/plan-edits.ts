import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  addStories,
  addToGuide,
  createPlan,
  locatePlan,
  nextId,
  type Plan,
  readIfPresent,
  readPlan,
  reorder,
  saveGuardrail,
  savePlan,
} from '../../core/api';
import { askForText, pick } from '../dialogs/ask';
import { inform, nothing } from '../dialogs/notify';
import type { Root } from '../roots/root';
import { storiesOf } from '../views/story-rows';
import { type Call, storyItem } from './call';
import { reveal } from './show';

export async function addStory(call: Call): Promise<void> {
  const root = await call.markedRoot();
  const title = await call.text('story', (value) =>
    askForText(t`Say what the story should achieve.`, t`Reject an order that has no items`, value),
  );
  const { file, stories } = await editPlan(call, root, (file, plan) => {
    const story = { id: nextId(plan?.stories ?? [], title.trim()), title: title.trim() };
    return plan ? addStories(plan, [story]) : createPlan(file, [story]);
  });
  await reveal({ file, line: stories.at(-1)?.line });
}

/** The end of a drag, and the same from the keyboard. */
export async function moveStory(call: Call): Promise<void> {
  const { root, story } = await call.story(['open', 'waiting'], t`Which story should move?`);
  const others = storiesOf(root.status)
    .filter(({ id }) => id !== story.id)
    .map(storyItem);
  const onto = call.texts[0] ?? (await pick(others, t`Whose place should it take?`)).story.id;
  await editPlan(call, root, (file, plan) => reorder(plan ?? readPlan(file), story.id, onto));
}

export async function addGuardrail(call: Call): Promise<void> {
  const { root, planFile } = await call.root();
  const rule = await call.text('guardrail', (value) =>
    askForText(t`Give a rule for every iteration from now on.`, t`Never change the public API`, value),
  );
  saveGuardrail(root, rule, planFile);
  inform(t`The guardrail is saved. The next iteration reads it.`);
}

/** Edits the file on disk, after the user's own unsaved edits, and tells a running loop whose edit it is. */
async function editPlan(call: Call, root: Root, edit: (file: string, plan?: Plan) => Plan): Promise<Plan> {
  await savePlanDocument(call, root);
  const file =
    locatePlan(root.root, root.plan ?? root.planFile) ?? path.join(root.root, '.ralph', 'prd.json');
  const edited = edit(file, holdsNothing(readIfPresent(file)) ? undefined : readPlan(file));
  savePlan(root.root, edited);
  return edited;
}

export async function savePlanDocument({ workbench }: Call, root: Root): Promise<void> {
  const unsaved = workbench.roots.unsavedPlan(root);
  if (unsaved && !(await unsaved.save())) throw new vscode.CancellationError();
}

const holdsNothing = (bytes: Buffer | undefined): boolean => /^[\s[\]]*$/.test(bytes?.toString() ?? '');

export async function keepLesson(call: Call): Promise<void> {
  const { root, status } = await call.root();
  const lesson = call.target.lesson ?? (await askForLesson(status.lessons ?? []));
  await vscode.workspace.saveAll(false);
  await reveal(addToGuide(root, lesson));
}

async function askForLesson(lessons: string[]): Promise<string> {
  if (lessons.length === 0) nothing(t`No agent has written a lesson yet.`);
  const items = lessons.toReversed().map((lesson) => ({ label: lesson, lesson }));
  return (await pick(items, t`Which lesson?`)).lesson;
}
