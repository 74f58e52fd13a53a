import fs from 'node:fs';
import path from 'node:path';
import { afterThisTest } from '../../support/hooks';

/** Gives this process the sandbox's environment until the test ends, so that it finds no agent of this machine. */
export function isolate(box) {
  afterThisTest(box.enter());
  return box;
}

/** A program that answers `--version` and `login status` as codex does. */
export function standInForCodex(box, { loggedIn }) {
  const status = loggedIn ? 'console.log("Logged in")' : 'console.log("Not logged in"), process.exitCode = 1';
  const source = `if (process.argv[2] === "--version") console.log("codex-cli 1.2.3"); else ${status};`;
  fs.writeFileSync(path.join(box.bin, 'codex'), `#!/usr/bin/env node\n${source}\n`, { mode: 0o755 });
  if (process.platform === 'win32')
    fs.writeFileSync(path.join(box.bin, 'codex.cmd'), '@node "%~dp0codex" %*\n');
  return box;
}
