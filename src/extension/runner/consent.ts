import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  chooseVerifiers,
  commandsOf,
  commandsOfVerifiers,
  type Config,
  type PreparedRun,
  resolveAgents,
  type Story,
  verifiersOf,
} from '../../core/api';
import type { Root } from '../roots/root';
import { askAbout } from '../views/preview';
import type { Workbench } from '../workbench';
import { keysOf, type Permission, type Question, question } from './permission';

// Cursor ships with Workspace Trust switched off, so trust alone would let any cloned repository run commands.
// Each of these returns once the user has allowed what is about to run, and ends the command if they decline.

export function consentToRun(
  workbench: Workbench,
  root: Root,
  { agents, config, commands }: PreparedRun,
): Promise<void> {
  return consent(workbench, root, {
    agent: { name: agents.worker.agent.name, permissions: config.permissions },
    commands,
  });
}

export async function consentToChecks(
  workbench: Workbench,
  root: Root,
  config: Config,
  stories: readonly Story[] = [],
): Promise<void> {
  const { verifiers } = await chooseVerifiers(root.root, config);
  const commands = commandsOfVerifiers([...verifiers, ...stories.flatMap(verifiersOf)]);
  await consent(workbench, root, { commands });
}

/** A planner only reads, so all there is to allow is what the configuration makes of its command line. */
export function consentToPlanner(workbench: Workbench, root: Root, config: Config): Promise<void> {
  const alone = { ...config, fallbackAgent: undefined, reviewer: false, maxCost: undefined };
  return consent(workbench, root, { commands: commandsOf(resolveAgents(alone, root.root)) });
}

async function consent({ context }: Workbench, { root }: Root, permission: Permission): Promise<void> {
  const key = `allowed:${root}`;
  const allowed = context.workspaceState.get<string[]>(key, []);
  const open = question(permission, allowed);
  if (!open) return;
  if (!(await ask(open))) throw new vscode.CancellationError();
  await context.workspaceState.update(key, [...new Set([...allowed, ...keysOf(permission)])]);
}

async function ask({ title, detail, fitsDialog }: Question): Promise<boolean> {
  const allow = t`Allow`;
  if (fitsDialog)
    return (await vscode.window.showInformationMessage(title, { modal: true, detail }, allow)) === allow;
  const choices = [{ label: allow }, { label: t`Cancel` }];
  return (
    (await askAbout({ file: '/commands.txt', bytes: Buffer.from(detail), title, choices }))?.label === allow
  );
}
