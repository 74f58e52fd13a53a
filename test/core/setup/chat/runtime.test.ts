import assert from 'node:assert/strict';
import { installRuntime, refreshRuntime } from '../../../../src/core/setup/chat/runtime';
import { inSandbox } from '../../../support/agent-call';
import { Sandbox } from '../../../support/sandbox';

describe('the copy of the CLI that hooks run', () => {
  it('follows an update, and is made only for someone who asked for it', async () => {
    const sandbox = new Sandbox().write({ 'old/cli.js': 'old', 'new/cli.js': 'new', 'new/extension.js': '' });
    await inSandbox(sandbox, () => refreshRuntime(sandbox.path('new')));
    assert.equal(sandbox.exists('../home/.ralph-loop'), false);
    await inSandbox(sandbox, () => {
      installRuntime(sandbox.path('old'));
      refreshRuntime(sandbox.path('new'));
    });
    assert.equal(sandbox.read('../home/.ralph-loop/cli.js'), 'new');
    assert.equal(sandbox.exists('../home/.ralph-loop/extension.js'), false);
  });
});
