import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { copyPath, RalphError, removePath, systemCode } from '../core/api';

/** The sample's own settings, so that it needs no identity, signing key or hook of the user's. */
const GIT_SETTINGS = {
  'user.name': 'Ralph Loop demo',
  'user.email': 'demo@example.com',
  'commit.gpgsign': 'false',
  'core.hooksPath': '.git/hooks',
};

/** Copies a sample project of the package at `home` to a new repository inside `parent`, and gives its path. */
export function copySample(home: string, parent: string, name = 'demo'): string {
  fs.mkdirSync(parent, { recursive: true });
  const root = fs.realpathSync.native(fs.mkdtempSync(path.join(parent, `ralph-${name}-`)));
  copyPath(path.join(home, 'examples', name), root);
  // Inside a git hook these would point every command at the user's repository.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
  const git = (...args: string[]): unknown => execFileSync('git', args, { cwd: root, env, stdio: 'pipe' });
  try {
    git('init', '--initial-branch=main');
    for (const setting of Object.entries(GIT_SETTINGS)) git('config', ...setting);
    git('add', '--all', '--force');
    git('commit', '--message', 'Start the sample project');
  } catch (error) {
    removePath(root);
    if (systemCode(error) !== 'ENOENT') throw error;
    throw new RalphError('git', t`The demo needs git, which was not found.`, t`Install git, then try again.`);
  }
  return root;
}
