import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { builtCli, REPOSITORY, status } from '../support/cli';
import { freePort, giveBrowser } from '../support/page';
import { describePosix } from '../support/posix';
import { Sandbox } from '../support/sandbox';
import { needs } from '../support/toolchains';

describePosix('the tea shop example', () => {
  const chromium = needs('chromium');

  it('goes from its goal to proven stories with screenshots', async function () {
    this.timeout(600_000);
    builtCli();
    const sandbox = giveBrowser(new Sandbox(), chromium);
    const { stdout } = await promisify(execFile)(
      process.execPath,
      ['--import', 'tsx', 'scripts/example.ts'],
      {
        cwd: REPOSITORY,
        env: { ...sandbox.env, TMPDIR: sandbox.dir, PORT: String(await freePort()) },
      },
    );
    assert.match(
      stdout,
      /goal check added story tea-3[^]*ALL STORIES ARE COMPLETE[^]*added by the goal check/,
    );

    const { stories } = status(sandbox, { cwd: /look around in (.*)/.exec(stdout)[1] }).plan;
    assert.deepEqual(
      stories.map(({ evidence }) => evidence),
      ['proven', 'proven', 'proven'],
    );
    for (const { attempts } of stories) {
      const { screenshotBefore, screenshot } = attempts[0].checks.at(-1);
      assert.notDeepEqual(fs.readFileSync(screenshotBefore), fs.readFileSync(screenshot));
    }
  });
});
