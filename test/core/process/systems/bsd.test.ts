import assert from 'node:assert/strict';
import { bsd, parsePs, parseStamp } from '../../../../src/core/process/systems/bsd';
import { itPosix } from '../../../support/posix';
import { programOrSkip } from '../../../support/toolchains';

describe('macOS', () => {
  it('reads what ps lists, without zombies', () => {
    const text = [
      '  501     1   500 S+   Mon Mar  2 09:05:07 2026     node a b HOME=/a RALPH_PROCESS_TAGS=x,run A=1',
      '  502   501   500 Z    Mon Mar  2 09:05:08 2026     <defunct>',
      '12345     1 12345 Ss   Thu Mar 12 23:00:00 2026     grep run RALPH_PROCESS_TAGS=running',
    ].join('\n');
    assert.deepEqual(parsePs(text, 'run'), [
      { pid: 501, parent: 1, leader: 500, started: Date.UTC(2026, 2, 2, 9, 5, 7), tagged: true },
      { pid: 12345, parent: 1, leader: 12345, started: Date.UTC(2026, 2, 12, 23), tagged: false },
    ]);
  });

  it('stamps a process by its start, whatever its state', () => {
    const stamps = ['S+  Mon Mar  2 09:05:07 2026\n', 'Z Mon Mar  2 09:05:07 2026', ''].map(parseStamp);
    assert.deepEqual(stamps, ['Mon Mar 2 09:05:07 2026', null, undefined]);
  });

  itPosix("gets a stamp from this machine's ps", async () => {
    await programOrSkip('ps');
    assert.match(bsd.stamp(process.pid), /:\d\d \d{4}$/);
  });
});
