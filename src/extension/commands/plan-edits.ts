import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  addStories,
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
import type { Root } from '../roots/root';
import { rootOfPlan } from '../roots/saves';
import { inform } from '../views/notify';
import { storiesOf } from '../views/story-rows';
import { answer, type Call, storyItem } from './call';
import { reveal } from './open';
import { moved } from './story-order';

export const askForText = (prompt: string, placeHolder: string, value?: string): Promise<string> =>
  answer(
    vscode.window.showInputBox({
      prompt,
      placeHolder,
      value,
      ignoreFocusOut: true,
      validateInput: (text) => (text.trim() ? undefined : prompt),
    }),
  );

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
  const stories = storiesOf(root.status);
  const others = stories.filter(({ id }) => id !== story.id).map(storyItem);
  const placeHolder = t`Whose place should it take?`;
  const onto = call.texts[0] ?? (await answer(vscode.window.showQuickPick(others, { placeHolder }))).story.id;
  const order = moved(
    stories.map(({ id }) => id),
    story.id,
    onto,
  );
  await editPlan(call, root, (file, plan) => reorder(plan ?? readPlan(file), order));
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
  const unsaved = vscode.workspace.textDocuments.find(
    (each) => each.isDirty && rootOfPlan(workbench.roots, each) === root,
  );
  if (unsaved && !(await unsaved.save())) throw new vscode.CancellationError();
}

const holdsNothing = (bytes: Buffer | undefined): boolean => /^[\s[\]]*$/.test(bytes?.toString() ?? '');
