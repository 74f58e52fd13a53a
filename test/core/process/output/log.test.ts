import assert from 'node:assert/strict';
import { CappedLog } from '../../../../src/core/process/output/log';
import { Sandbox } from '../../../support/sandbox';

const CAP = 4096;

describe('CappedLog', () => {
  for (const [shape, separator] of [
    ['lines', '\n'],
    ['one line', '、'],
  ]) {
    it(`always holds the start, the end and the size of the gap, for ${shape}`, () => {
      const box = new Sandbox();
      const log = new CappedLog(box.path('log'), CAP);
      let all = '';
      let gaps = 0;
      for (let n = 0; n < 600; n++) {
        const text = `${'行'.repeat(n % 17)}${n}${separator}`;
        log.write(text);
        all += text;
        const [head, gap = '0', tail = ''] = box.read('log').split(/\n\[(\d+) bytes .*\]\n/);
        assert.ok(Buffer.byteLength(box.read('log')) <= CAP && all.startsWith(head) && all.endsWith(tail));
        assert.equal(Buffer.byteLength(head + tail) + Number(gap), Buffer.byteLength(all));
        if (gap !== '0') gaps++;
      }
      log.close();
      assert.ok(gaps > 0);
    });
  }
});
