// `npm run test:windows [-- MOCHA OPTIONS]`: whole loops on the Windows build of Node under Wine, with the git.exe
// that RALPH_WINDOWS_GIT names.
import fs from 'node:fs';
import path from 'node:path';
import { mochaUnderWine } from '../test/windows/wine';

const SUITES = ['test/loop/shortcuts.test.ts', 'test/loop/honest-work.test.ts', 'test/windows/loop.suite.ts'];

const git = process.env.RALPH_WINDOWS_GIT;
if (!git || !fs.statSync(git, { throwIfNoEntry: false })?.isFile()) {
  console.error('Set RALPH_WINDOWS_GIT to the path of a git.exe, such as that of MinGit.');
  process.exit(2);
}
void mochaUnderWine([...SUITES, ...process.argv.slice(2)], [path.dirname(path.resolve(git))]).then(
  ({ passed, output }) => {
    console.log(output);
    process.exitCode = passed ? 0 : 1;
  },
);
