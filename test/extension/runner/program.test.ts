import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { runnerProgram } from '../../../src/extension/runner/program';
import { inSandbox } from '../../support/agent-call';
import { describePosix } from '../../support/posix';
import { Sandbox } from '../../support/sandbox';

describePosix("the runner's program", () => {
  for (const [platform, answer, expected] of [
    ['win32', 'v20.0.0,/my nodes/20,lts/node', '/my nodes/20,lts/node'],
    ['win32', 'v18.20.0,/nodes/18/node'],
    ['win32', 'No version is selected'],
    ['win32', undefined],
    ['darwin', 'v22.0.0,/nodes/22/node'],
  ]) {
    it(`is ${expected ?? "the editor's own"} on ${platform}, where Node says ${answer}`, async () => {
      const box = new Sandbox();
      const node = path.join(box.bin, 'node');
      fs.rmSync(node);
      if (answer) fs.writeFileSync(node, `#!/bin/sh\necho '${answer}'\n`, { mode: 0o755 });
      assert.equal(await inSandbox(box, () => runnerProgram(platform)), expected ?? process.execPath);
    });
  }
});
