import assert from 'node:assert/strict';
import { needs } from '../support/toolchains';
import { mochaUnderWine, WINE_TOOLCHAINS } from './wine';

/** All that differs on Windows and needs no git. */
const SUITES = [
  'test/windows/commands.suite.ts',
  ...['tree', 'find', 'identity', 'files'].map((name) => `test/core/process/${name}.test.ts`),
];

if (process.platform === 'win32') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Mocha takes only tests that are declared at once.
  for (const suite of ['./commands.suite', './loop.suite']) require(suite);
} else if (process.platform === 'linux') {
  describe('the Windows build of Node, under Wine', () => {
    for (const name of WINE_TOOLCHAINS) needs(name);

    it('starts and ends processes, and runs verifiers and agents through cmd.exe', async function () {
      this.timeout(600_000);
      const { passed, output } = await mochaUnderWine([...SUITES, '--fail-zero']);
      assert.ok(passed, output);
    });
  });
}
