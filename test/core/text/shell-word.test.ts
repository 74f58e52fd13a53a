import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { shellWord } from '../../../src/core/text/shell-word';
import { describePosix } from '../../support/posix';
import { Sandbox } from '../../support/sandbox';
import { needs } from '../../support/toolchains';

describePosix('a word to paste', () => {
  const pwsh = needs('pwsh');
  const WORD = "it's ’; echo $HOME `x` C:\\注文";

  for (const [platform, shell] of [
    ['linux', 'sh'],
    ['win32', 'pwsh'],
  ]) {
    it(`stays one word in ${shell}`, () => {
      const { env } = pwsh.addTo(new Sandbox());
      const line = `node -p 'process.argv[1]' ${shellWord(WORD, platform)}`;
      assert.equal(execFileSync(shell, ['-c', line], { env, encoding: 'utf8' }), `${WORD}\n`);
    });
  }
});
