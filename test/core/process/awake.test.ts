import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { AWAKE_COMMANDS } from '../../../src/core/process/awake';
import { itPosix } from '../../support/posix';
import { Sandbox } from '../../support/sandbox';
import { until } from '../../support/until';
import { host, pidIn, run, runs, start } from './processes';

/** The real inhibitor would change this machine's power state, so a script stands in and runs its command. */
function withInhibitor() {
  const box = new Sandbox();
  const text = '#!/bin/sh\nfor last; do :; done\necho $$ > pid\nexec "$last"\n';
  fs.writeFileSync(path.join(box.bin, AWAKE_COMMANDS[process.platform][0]), text, { mode: 0o755 });
  return box;
}

describe('keepAwake', () => {
  itPosix('holds until the caller is killed', async () => {
    const box = withInhibitor();
    const caller = start(box, host('stayAwake'));
    const pid = await pidIn(box, 'pid');
    const held = runs(pid);
    caller.kill('SIGKILL');
    assert.equal(held, true);
    await until(() => !runs(pid));
  });

  itPosix('lets go when released', async () => {
    const box = withInhibitor();
    const caller = start(box, host('stayAwake', { release: true }));
    const pid = await pidIn(box, 'pid');
    await until(() => !runs(pid));
    assert.equal(caller.kill(), true);
  });

  itPosix('neither keeps the caller from exiting nor minds a missing program', async () => {
    for (const box of [withInhibitor(), new Sandbox()]) {
      const { exitCode, tail } = await run(box, host('keepAwakeAndExit'));
      assert.deepEqual([exitCode, tail], [0, '']);
    }
  });
});
