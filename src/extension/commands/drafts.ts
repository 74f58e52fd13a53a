import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  acceptDraft,
  commandsOfVerifiers,
  type Config,
  dotted,
  type Draft,
  draftedStoryLines,
  draftFromGoal,
  draftFromIssues,
  draftFromProblems,
  draftOf,
  draw,
  type Finding,
  formatAt,
  goalIn,
  oneLine,
  tryDraftedChecks,
  verifiersOf,
} from '../../core/api';
import { askAbout, askForLine, askForText, pick } from '../dialogs/ask';
import { button } from '../dialogs/buttons';
import { inform, nothing, warn, withProgress } from '../dialogs/notify';
import { configOf } from '../roots/config';
import type { Root } from '../roots/root';
import { allow, consentToChecks, consentToPlanner } from '../runner/consent';
import type { Call } from './call';
import { savePlanDocument } from './plan-edits';
import { logFinding } from './setup';

export async function planFromGoal(call: Call): Promise<void> {
  const root = await call.markedRoot();
  if (call.texts.length === 0 && root.recall('draft')) {
    const choices = [{ label: t`Review the Draft`, isKept: true }, { label: t`Draft another plan…` }];
    if ((await pick(choices, t`An earlier draft is neither saved nor discarded.`)).isKept)
      return reviewDraft(call);
  }
  const prompt = t`Say what should be built. The agent breaks it into stories.`;
  const example = t`A REST API for orders, with validation and tests`;
  const goal = await call.text('goal', (value) => askForText(prompt, example, value));
  await plan(call, root, goal);
}

export async function reviewDraft(call: Call): Promise<void> {
  const root = await call.root();
  const { file, added, goal } = root.recall('draft') ?? nothing(t`No draft is waiting.`);
  await review(call, root, { ...draftOf(file, added), goal });
}

/** The goal is the selection, or else the whole document. The Explorer's menu hands over a file. */
export async function planFromDocument(call: Call): Promise<void> {
  // A button hands over a path.
  const uri = call.texts[0] === undefined ? call.args[0] : vscode.Uri.file(call.texts[0]);
  if (uri instanceof vscode.Uri && uri.scheme === 'file' && !/\.(?:md|markdown|txt)$/i.test(uri.path)) {
    call.rootInUse = call.workbench.roots.around(uri.fsPath)?.root;
    return plan(call, await call.markedRoot(), goalIn(uri.fsPath));
  }
  const editor = vscode.window.activeTextEditor;
  const document =
    uri instanceof vscode.Uri ? await vscode.workspace.openTextDocument(uri) : editor?.document;
  if (!document) nothing(t`Open a document that describes the goal first.`);
  const selection = editor?.document === document && !editor.selection.isEmpty ? editor.selection : undefined;
  call.rootInUse = call.workbench.roots.around(document.fileName)?.root;
  await plan(call, await call.markedRoot(), document.getText(selection));
}

export async function planFromProblems(call: Call): Promise<void> {
  const root = await call.markedRoot();
  const groupings = [
    { label: t`One story for each file`, by: 'file' as const },
    { label: t`One story for each diagnostic code`, by: 'code' as const },
  ];
  const { by } = groupings.find((each) => each.by === call.texts[0]) ?? (await pick(groupings));
  await consentToChecks(root, await configOf(root));
  await draftWith(call, root, t`Running the checks`, (request) => draftFromProblems({ ...request, by }));
}

export async function planFromIssues(call: Call): Promise<void> {
  const root = await call.markedRoot();
  const prompt = t`Give a label, or nothing for all open issues.`;
  const label = (call.texts[0] ?? (await askForLine(prompt))).trim() || undefined;
  await draftWith(call, root, t`Reading the open issues`, (request) =>
    draftFromIssues({ ...request, label }),
  );
}

async function plan(call: Call, root: Root, goal: string): Promise<void> {
  await consentToPlanner(root, await configOf(root));
  await draftWith(call, root, t`Drafting stories`, (request, say) =>
    draftFromGoal({ ...request, goal, onAction: ({ text }) => say(text) }),
  );
}

type Drafter = (
  request: { root: string; planFile?: string; config: Config; signal: AbortSignal },
  say: (step: string) => void,
) => Promise<Draft | undefined>;

async function draftWith(call: Call, root: Root, title: string, drafter: Drafter): Promise<void> {
  // Another tool's plan stays as that tool wrote it, and so does a document without stories.
  const isOurs = root.plan !== undefined && !formatAt(root.plan) && !root.status.planFailure?.draftFrom;
  const request = { root: root.root, planFile: isOurs ? root.plan : undefined, config: await configOf(root) };
  const draft = await withProgress(title, ({ signal }, say) => drafter({ ...request, signal }, say));
  await review(call, root, draft ?? nothing(t`There is no open issue that the plan does not have.`));
}

/** Shows the new stories, and saves them only if the user says so. */
async function review(call: Call, root: Root, draft: Draft): Promise<void> {
  const { file, warnings } = draft.plan;
  const target = { root: root.root };
  root.remember('draft', { file, added: draft.added, goal: draft.goal });
  for (const text of warnings) warn(text);
  const commands = commandsOfVerifiers(draft.added.flatMap(verifiersOf));
  const description = commands.length > 0 ? t`Runs each "verify" once` : undefined;
  // Saving allows the commands, so they come first, where no scrolling is needed.
  const listing = commands.length > 0 ? [t`Commands:`, ...new Set(commands.map((one) => `• ${one}`))] : [];
  const lines = [...listing.map((line) => [line]), ...draft.added.flatMap(draftedStoryLines)];
  const choice = await askAbout({
    // The editor wraps Markdown's long lines. The empty ones leave room for the question.
    file: '/draft.md',
    text: `\n\n\n${draw(lines, false)}`,
    title: t`New stories for ${path.basename(file)}: ${draft.added.length}`,
    choices: [
      { label: `$(save) ${t`Save the Plan`}`, description, saves: true },
      { label: `$(play) ${t`Save and Start…`}`, description, saves: true, starts: true },
      { label: `$(discard) ${t`Discard`}` },
    ],
  });
  if (!choice)
    inform(t`The draft is kept until you save or discard it.`, button('ralph.reviewDraft', target));
  else if (!choice.saves) root.remember('draft', undefined);
  if (!choice?.saves) return;
  await savePlanDocument(call, root);
  const findings = await acceptDraft(root.root, draft);
  root.remember('draft', undefined);
  // The user has just read these, and chosen to run them.
  allow(root, { commands });
  if (root.planFile !== undefined) await call.workbench.roots.choosePlan(root, file);
  call.workbench.roots.read();
  await vscode.commands.executeCommand('ralph.stories.focus');
  const config = await configOf(root);
  await withProgress(t`Trying the stories' checks`, async ({ signal }) => {
    for await (const finding of tryDraftedChecks(draft.added, { ...target, config, signal }))
      findings.push(finding);
  });
  tell(call, root, findings);
  if (choice.starts) await vscode.commands.executeCommand('ralph-loop', target);
}

/** All of it goes to the log, and the first that needs the user into a notification. */
function tell({ workbench }: Call, { root }: Root, findings: Finding[]): void {
  for (const finding of findings) logFinding(workbench, finding);
  const [first, ...more] = findings.filter(({ state }) => state !== 'ok');
  if (!first) return;
  const text = dotted(
    oneLine(`${first.topic}: ${first.text}`, 300),
    more.length > 0 && t`and ${more.length} more`,
  );
  warn(text, button('ralph.openPlan', { root }), button('ralph.showOutput'));
}
