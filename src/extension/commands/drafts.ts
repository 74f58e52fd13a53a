import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  acceptDraft,
  type Config,
  type Draft,
  draftFromGoal,
  draftFromIssues,
  draftFromProblems,
  draftOf,
  type Finding,
  formatAt,
  goalIn,
  loadConfig,
  readIfPresent,
  tryDraftedChecks,
} from '../../core/api';
import type { Root } from '../roots/root';
import { consentToChecks, consentToPlanner } from '../runner/consent';
import { inform, notify, withProgress } from '../views/notify';
import { askAbout } from '../views/preview';
import { answer, type Call, nothing } from './call';
import { askForText, savePlanDocument } from './plan-edits';
import { logFinding } from './setup';

export async function planFromGoal(call: Call): Promise<void> {
  const root = await call.markedRoot();
  const memory = call.workbench.context.workspaceState;
  if (call.texts.length === 0 && memory.get(`draft:${root.root}`)) {
    const choices = [{ label: t`Review the Draft`, isKept: true }, { label: t`Draft another plan…` }];
    const placeHolder = t`An earlier draft is neither saved nor discarded.`;
    if ((await answer(vscode.window.showQuickPick(choices, { placeHolder }))).isKept)
      return reviewDraft(call);
  }
  const goal = await call.text('goal', (value) =>
    askForText(
      t`Say what should be built. The agent breaks it into stories.`,
      t`A REST API for orders, with validation and tests`,
      value,
    ),
  );
  await plan(call, root, goal);
}

/** A draft as the workspace remembers it. The plan may change before it is looked at again. */
type KeptDraft = Omit<Draft, 'plan'> & { file: string };

export async function reviewDraft(call: Call): Promise<void> {
  const root = await call.root();
  const { file, added, goal } =
    call.workbench.context.workspaceState.get<KeptDraft>(`draft:${root.root}`) ??
    nothing(t`No draft is waiting.`);
  const config = await configOf(root);
  await review(call, root, config, { ...draftOf(file, added), goal });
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
  const { by } =
    groupings.find((each) => each.by === call.texts[0]) ??
    (await answer(vscode.window.showQuickPick(groupings)));
  const config = await configOf(root);
  await consentToChecks(call.workbench, root, config);
  const draft = await withProgress(t`Running the checks`, (signal) =>
    draftFromProblems({ root: root.root, planFile: draftsGoTo(root), config, by, signal }),
  );
  await review(call, root, config, draft);
}

export async function planFromIssues(call: Call): Promise<void> {
  const root = await call.markedRoot();
  const prompt = t`Give a label, or nothing for all open issues.`;
  const label = (call.texts[0] ?? (await answer(vscode.window.showInputBox({ prompt })))).trim() || undefined;
  const config = await configOf(root);
  const draft = await withProgress(t`Reading the open issues`, (signal) =>
    draftFromIssues({ root: root.root, planFile: draftsGoTo(root), config, label, signal }),
  );
  await review(call, root, config, draft ?? nothing(t`There is no open issue that the plan does not have.`));
}

/** Another tool's plan stays as that tool wrote it, and so does a document without stories. */
function draftsGoTo({ plan, status }: Root): string | undefined {
  return plan === undefined || formatAt(plan) || status.planFailure?.draftFrom ? undefined : plan;
}

async function plan(call: Call, root: Root, goal: string): Promise<void> {
  const config = await configOf(root);
  await consentToPlanner(call.workbench, root, config);
  const draft = await withProgress(t`Drafting stories`, (signal, say) =>
    draftFromGoal({
      root: root.root,
      planFile: draftsGoTo(root),
      config,
      goal,
      signal,
      onAction: ({ text }) => say(text),
    }),
  );
  await review(call, root, config, draft);
}

async function configOf(root: Root): Promise<Config> {
  await vscode.workspace.saveAll(false);
  return loadConfig(root.root, {}, root.settings());
}

/** Shows the plan as it would be, and saves it only if the user says so. */
async function review(call: Call, root: Root, config: Config, draft: Draft): Promise<void> {
  const { file, bytes, warnings } = draft.plan;
  const memory = call.workbench.context.workspaceState;
  const keep = (kept?: KeptDraft): Thenable<void> => memory.update(`draft:${root.root}`, kept);
  await keep({ file, added: draft.added, goal: draft.goal });
  for (const text of warnings) notify({ level: 'warning', text, buttons: [] });
  const description = draft.added.some(({ verify }) => verify.length > 0)
    ? t`Runs each "verify" once`
    : undefined;
  const choice = await askAbout({
    file,
    bytes,
    before: readIfPresent(file),
    title: t`New stories for ${path.basename(file)}: ${draft.added.length}`,
    choices: [
      { label: `$(save) ${t`Save the Plan`}`, description, saves: true },
      { label: `$(play) ${t`Save and Start…`}`, description, saves: true, starts: true },
      { label: `$(discard) ${t`Discard`}` },
    ],
  });
  if (!choice) {
    const button = { title: t`Review the Draft`, command: 'ralph.reviewDraft', args: [{ root: root.root }] };
    inform(t`The draft is kept until you save or discard it.`, button);
    return;
  }
  if (!choice.saves) return keep();
  await savePlanDocument(call, root);
  const findings = await acceptDraft(root.root, draft);
  await keep();
  if (root.planFile !== undefined) await call.workbench.roots.choosePlan(root, file);
  call.workbench.roots.read();
  await vscode.commands.executeCommand('ralph.stories.focus');
  await withProgress(t`Trying the stories' checks`, async (signal) => {
    for await (const finding of tryDraftedChecks(draft.added, { root: root.root, config, signal }))
      findings.push(finding);
  });
  tell(call, root, findings);
  if (choice.starts) await vscode.commands.executeCommand('ralph-loop', { root: root.root });
}

/** All of it goes to the log, and what needs the user into one notification. */
function tell({ workbench }: Call, { root }: Root, findings: Finding[]): void {
  for (const finding of findings) logFinding(workbench, finding);
  const warnings = findings
    .filter(({ state }) => state !== 'ok')
    .map(({ topic, text }) => `${topic}: ${text}`);
  const buttons = [{ title: t`Open Plan`, command: 'ralph.openPlan', args: [{ root }] }];
  if (warnings.length > 0) notify({ level: 'warning', text: warnings.join(' '), buttons });
}
