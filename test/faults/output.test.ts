import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { MAX_LOG_BYTES } from '../../src/core/process/output/log';
import { status } from '../support/cli';
import { describePosix } from '../support/posix';
import { run, shellProject, WORK } from './project';

// RALPH_FLOOD_MB=300 is the size that docs/recovery.md speaks of.
const MEGABYTES = Number(process.env.RALPH_FLOOD_MB ?? 40);
const HALF = `head -c ${MEGABYTES << 19} /dev/zero | tr '\\0' x`;

describePosix(`${MEGABYTES} MB of output from the agent, and again from a verifier`, () => {
  it('half on one line and half on many, takes under 150 MB of memory, and the logs keep its head and tail', async () => {
    const say = `echo first; ${HALF}; echo; ${HALF} | fold -w 79; echo; echo last`;
    const sandbox = shellProject({
      agent: `${WORK}; ${say}`,
      files: { 'test/check.sh': `if [ -e a.txt ] && mkdir "$HOME/once"; then ${say}; fi\n` },
    }).link('fold');
    const gauge = require.resolve('../support/peak-memory.cjs');
    await run(sandbox, 0, [], { env: { NODE_OPTIONS: `--require ${JSON.stringify(gauge)}` } });

    const used = Math.round(Number(sandbox.read('../home/peak')));
    if (process.env.RALPH_FLOOD_MB) console.log(`    ${used} MB at the peak`);
    assert.ok(used > 0 && used < 150, `${used} MB`);
    for (const name of ['1-agent-1.log', '1-attempt-1.log']) {
      const log = fs.readFileSync(path.join(status(sandbox).run.dir, name), 'utf8');
      assert.ok(log.length <= MAX_LOG_BYTES);
      assert.ok(log.slice(0, 500).includes('first') && log.slice(-500).includes('last'), name);
    }
  });
});
