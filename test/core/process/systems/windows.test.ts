import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { LIST, parseProcesses, taskkillArguments } from '../../../../src/core/process/systems/windows';
import { Sandbox } from '../../../support/sandbox';
import { needs } from '../../../support/toolchains';

describe('Windows', () => {
  it('reads the process list, with file times as Unix times', () => {
    assert.deepEqual(parseProcesses('WARNING: slow\r\n8 4 125911584000010000\r\n'), [
      { pid: 8, parent: 4, leader: 4, started: Date.UTC(2000, 0, 1) + 1, tagged: false },
    ]);
  });

  describe('with PowerShell', () => {
    const pwsh = needs('pwsh');

    it('has a script that prints that list', () => {
      const table = `function Get-CimInstance {
        [pscustomobject]@{ ProcessId = 0; ParentProcessId = 0; CreationDate = $null }
        [pscustomobject]@{ ProcessId = 12345; ParentProcessId = 4; CreationDate = [datetime]'2000-01-01T09:00:00+09:00' }
      }`;
      const { env } = pwsh.addTo(new Sandbox());
      const { stdout } = spawnSync('pwsh', ['-NoProfile', '-Command', `${table}; ${LIST}`], {
        env,
        encoding: 'utf8',
      });
      assert.deepEqual(parseProcesses(stdout), [
        { pid: 12345, parent: 4, leader: 4, started: Date.UTC(2000, 0, 1), tagged: false },
      ]);
    });
  });

  it('ends whole trees by force', () => {
    assert.deepEqual(taskkillArguments([8, 12]), ['/T', '/F', '/PID', '8', '/PID', '12']);
  });
});
