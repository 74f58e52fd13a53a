import assert from 'node:assert/strict';
import { loadConfig } from '../../../src/core/config/load';
import { configText } from '../../../src/core/setup/templates';
import { turnOnSandbox } from '../../../src/core/setup/turn-on-sandbox';
import { Sandbox } from '../../support/sandbox';

describe('turnOnSandbox', () => {
  for (const [title, text] of [
    ['no file', null],
    ['an empty file', ''],
    ['a file of comments', '// mine\n'],
    ['what init writes', configText({ verifiers: [], sandbox: false })],
    ['a file that has it off', '\ufeff{\r\n  // mine\r\n  "sandbox": false,\r\n}'],
  ]) {
    it(`works on ${title}, and keeps its comments`, () => {
      const box = new Sandbox().write({ '.ralph/config.json': text });
      turnOnSandbox(box.root);
      assert.equal(loadConfig(box.root).sandbox, true);
      assert.deepEqual(box.read('.ralph/config.json').match(/\/\/.*/g), (text ?? '').match(/\/\/.*/g));
    });
  }
});
