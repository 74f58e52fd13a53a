// npm runs this after `npm ci`, before `npm pack`, and for an install from a git URL.
import { execFileSync, execSync } from 'node:child_process';
import fs from 'node:fs';

// For a global install from git, npm leaves out the development dependencies that the build needs.
if (!fs.existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
}
execFileSync(process.execPath, ['esbuild.config.mjs'], { stdio: 'inherit' });
