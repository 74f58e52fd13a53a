import assert from 'node:assert/strict';
import { parseStat } from '../../../../src/core/process/systems/linux';

describe('Linux', () => {
  it('reads a process whose name holds brackets and spaces', () => {
    const text = '42 (a) Z (b) S 7 8 9 0 -1 4194304 85 0 0 0 0 0 0 0 20 0 1 0 123456 2560000 224';
    assert.deepEqual(parseStat(text), { pid: 42, state: 'S', parent: 7, leader: 9, started: 123456 });
  });
});
