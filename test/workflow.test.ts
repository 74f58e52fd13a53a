import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { Sandbox } from './support/sandbox';
import { needs } from './support/toolchains';

describe("this project's workflow", () => {
  const actionlint = needs('actionlint');

  it('passes actionlint', () => {
    const { root, env } = new Sandbox();
    const workflow = path.join(__dirname, '..', '.github', 'workflows', 'test.yml');
    const { status, stdout, stderr } = spawnSync(actionlint.program, [workflow], {
      cwd: root,
      env,
      encoding: 'utf8',
    });
    assert.equal(status, 0, stdout + stderr);
  });
});
