import assert from 'node:assert/strict';
import { loopItems } from '../../../src/extension/start-screen/items';
import { typedItems } from '../../../src/extension/start-screen/typed-items';
import { rootWith, story } from '../samples';

describe('what Enter takes on the start screen', () => {
  const items = loopItems(rootWith({ stories: [story('a')] }).status, {
    goal: { kind: 'stories' },
    flags: {},
  });
  for (const [line, label] of [
    ['stor', 'Run the stories'],
    ['run ｓｔｏｒｉｅｓ', 'Run the stories'],
    ['prompt', 'Repeat a prompt…'],
    ['fix', 'Fix until the checks pass'],
    ['storys', 'Use this as a prompt…'],
    ['Rename add to "sum"', 'Use this as a prompt…'],
    ['"stories"', 'Repeat this prompt'],
    ['Add tests --max-iterations 3', 'Repeat this prompt'],
    ['Add --verbose', 'There is no option --verbose here.'],
  ]) {
    it(`is "${label}" for ${line}`, () => assert.equal(typedItems(line, items, '/project')[0].label, label));
  }
});
