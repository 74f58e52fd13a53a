import os from 'node:os';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  type Candidate,
  candidateAt,
  dotted,
  listPlans,
  locatePlan,
  readPlan,
  realPath,
} from '../../core/api';
import { pick } from '../dialogs/ask';
import { nothing } from '../dialogs/notify';
import type { Root } from '../roots/root';
import type { Call } from './call';
import { start } from './loops';

export async function choosePlan(call: Call): Promise<void> {
  const root = await call.root();
  const found = listPlans(root.root);
  // One that was run from its own editor may lie anywhere.
  if (root.ownPlan !== undefined && !found.some(({ file }) => realPath(file) === root.ownPlan))
    found.unshift(candidateAt(root.ownPlan));
  if (found.length === 0) nothing(t`There is no plan yet.`);
  const items = found.map((candidate) => ({ ...planItem(root, candidate), candidate }));
  const { candidate } = await pick(items, t`Which plan?`);
  if (candidate.kind === 'document')
    await vscode.commands.executeCommand('ralph.planFromDocument', vscode.Uri.file(candidate.file));
  else await call.workbench.roots.choosePlan(root, candidate.file);
}

/** Runs the plan that is open, or that a menu hands over. It is the root's plan from then on. */
export async function runPlan(call: Call): Promise<void> {
  // Cursor shows its plans in an editor of its own, which is no text editor.
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab?.input as { uri?: unknown } | undefined;
  const uri = [call.args[0], tab?.uri].find((each) => each instanceof vscode.Uri);
  if (!uri) nothing(t`Open a plan first.`);
  await vscode.workspace.saveAll(false);
  const { roots } = call.workbench;
  call.rootInUse = (roots.ofPlan({ uri }) ?? roots.around(uri.fsPath))?.root;
  const root = await call.root();
  const { file } = readPlan(locatePlan(root.root, uri.fsPath) ?? uri.fsPath);
  await roots.choosePlan(root, file);
  await start(call, await call.root(), { goal: { kind: 'stories' }, flags: {} });
}

function planItem({ root, ownPlan }: Root, candidate: Candidate): vscode.QuickPickItem {
  const { file, tool, kind, done, total, modified } = candidate;
  const relative = path.relative(root, file);
  const name =
    relative.startsWith('..') || path.isAbsolute(relative) ? file.replace(os.homedir(), '~') : relative;
  const states = {
    plan: t`${done} of ${total} done`,
    broken: t`cannot be read`,
    document: t`draft stories from it`,
  };
  const date = new Date(modified).toLocaleDateString(vscode.env.language, { dateStyle: 'medium' });
  return {
    label: name,
    description: realPath(file) === ownPlan ? t`current` : undefined,
    detail: dotted(tool, states[kind], date),
  };
}
