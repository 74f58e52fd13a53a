import assert from 'node:assert/strict';
import { childEnvironment, variable } from '../../../src/core/process/environment';

describe('childEnvironment', () => {
  it('drops what would mislead a child, and nothing else', () => {
    const dropped = ['ELECTRON_RUN_AS_NODE', 'VSCODE_PID', 'GIT_DIR', 'GIT_INDEX_FILE', 'NODE_TEST_CONTEXT'];
    const kept = ['PATH', 'GIT_SSH_COMMAND', 'GIT_ASKPASS', 'VSCODE_GIT_ASKPASS_MAIN'];
    const inherited = Object.fromEntries([...dropped, ...kept].map((name) => [name, '1']));
    assert.deepEqual(Object.keys(childEnvironment({}, inherited)), kept);
  });

  it('lets the caller add, remove and put back', () => {
    const env = childEnvironment({ GIT_DIR: 'b', A: undefined, B: '' }, { GIT_DIR: 'a', A: '1' });
    assert.deepEqual(env, { GIT_DIR: 'b', B: '' });
  });

  it('ignores the case of names on Windows alone', () => {
    assert.deepEqual(childEnvironment({ PATH: 'b' }, { Path: 'a' }, 'win32'), { PATH: 'b' });
    assert.deepEqual(childEnvironment({ PATH: 'b' }, { Path: 'a' }, 'linux'), { Path: 'a', PATH: 'b' });
    assert.equal(variable({ Path: 'a' }, 'PATH', 'win32'), 'a');
    assert.equal(variable({ Path: 'a' }, 'PATH', 'linux'), undefined);
  });
});
