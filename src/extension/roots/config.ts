import path from 'node:path';
import * as vscode from 'vscode';
import { type Config, CONFIG_FILE, loadConfig, parseConfig, readIfPresent } from '../../core/api';
import type { Root } from './root';

/** The configuration as the user sees it, so open files are saved first. */
export async function configOf(root: Root, folder = root.root): Promise<Config> {
  await vscode.workspace.saveAll(false);
  return loadConfig(folder, {}, root.settings());
}

/** What `.ralph/config.json` sets. That wins over the editor's settings. */
export function setInFile({ root }: Root): Partial<Config> {
  const file = path.join(root, CONFIG_FILE);
  const bytes = readIfPresent(file);
  return bytes ? parseConfig(file, bytes) : {};
}
