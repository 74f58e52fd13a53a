import assert from 'node:assert/strict';
import fs from 'node:fs';
import { findProgram } from '../../../src/core/process/find';
import { Sandbox } from '../../support/sandbox';

describe('findProgram', () => {
  it('finds the first that can be run, on the PATH that it is given and no other', () => {
    const file = process.platform === 'win32' ? 'tool.cmd' : 'tool';
    const box = new Sandbox().write({ 'a/tool': 'not a program', [`b c/${file}`]: '' });
    fs.chmodSync(box.path(`b c/${file}`), 0o755);
    box.addToPath(box.path('a')).addToPath(box.path('b c'));
    assert.equal(findProgram('tool', box.env).toLowerCase(), box.path(`b c/${file}`).toLowerCase());
    assert.equal(findProgram('missing', box.env), undefined);
    assert.equal(findProgram('node', {}), undefined);
  });
});
