import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  canSandbox,
  chooseVerifiers,
  commandsOf,
  commandsOfVerifiers,
  type Config,
  type PreparedRun,
  resolveAgents,
  type Story,
  turnOnSandbox,
  verifiersOf,
} from '../../core/api';
import { askAbout } from '../dialogs/ask';
import type { Root } from '../roots/root';
import { keysOf, type Permission, question, type Question } from './permission';

// Cursor ships with Workspace Trust switched off, so trust alone would let any cloned repository run commands.
// Each of these returns once the user has allowed what is about to run, and ends the command if they decline.

/** The first time that an agent is allowed in a folder, the sandbox is offered too, where it works. */
export async function consentToRun(root: Root, prepared: PreparedRun): Promise<void> {
  const { agents, config, commands } = prepared;
  const isFirst = !allowedIn(root).some((key) => key.startsWith('agent '));
  const offer = isFirst && !config.sandbox && (await canSandbox()) ? [t`Allow in a Sandbox`] : [];
  const permission = { agent: { name: agents.worker.agent.name, permissions: config.permissions }, commands };
  if (offer.includes((await consent(root, permission, offer)) ?? '')) turnOnSandbox(root.root);
}

export async function consentToChecks(
  root: Root,
  config: Config,
  stories: readonly Story[] = [],
): Promise<void> {
  const { verifiers } = chooseVerifiers(root.root, config);
  const commands = commandsOfVerifiers([...verifiers, ...stories.flatMap(verifiersOf)]);
  await consent(root, { commands });
}

/** A planner only reads, so all there is to allow is what the configuration makes of its command line. */
export async function consentToPlanner(root: Root, config: Config): Promise<void> {
  const alone = { ...config, fallbackAgent: undefined, reviewer: false, maxCost: undefined };
  await consent(root, { commands: commandsOf(resolveAgents(alone, root.root)) });
}

const allowedIn = (root: Root): string[] => root.recall('allowed') ?? [];

/** Returns the button that was chosen, if it had to ask. `offers` are further ways to say yes. */
export async function consent(
  root: Root,
  permission: Permission,
  offers: string[] = [],
): Promise<string | undefined> {
  const open = question(permission, allowedIn(root));
  if (!open) return undefined;
  const yes = [t`Allow`, ...offers];
  const given = await ask(open, yes);
  if (!yes.includes(given ?? '')) throw new vscode.CancellationError();
  allow(root, permission);
  return given;
}

export function allow(root: Root, permission: Permission): void {
  root.remember('allowed', [...new Set([...allowedIn(root), ...keysOf(permission)])]);
}

async function ask({ title, detail, fitsDialog }: Question, yes: string[]): Promise<string | undefined> {
  if (fitsDialog) return vscode.window.showInformationMessage(title, { modal: true, detail }, ...yes);
  const choices = [...yes, t`Cancel`].map((label) => ({ label }));
  return (await askAbout({ file: '/commands.txt', text: detail, title, choices }))?.label;
}
