import assert from 'node:assert/strict';
import { parseProcesses, taskkillArguments } from '../../../../src/core/process/systems/windows';

describe('Windows', () => {
  it('reads the process list, with file times as Unix times', () => {
    assert.deepEqual(parseProcesses('WARNING: slow\r\n8 4 125911584000010000\r\n'), [
      { pid: 8, parent: 4, leader: 4, started: Date.UTC(2000, 0, 1) + 1, tagged: false },
    ]);
  });

  it('ends whole trees by force', () => {
    assert.deepEqual(taskkillArguments([8, 12]), ['/T', '/F', '/PID', '8', '/PID', '12']);
  });
});
