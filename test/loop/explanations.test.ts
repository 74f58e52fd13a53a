import assert from 'node:assert/strict';
import { nodeTest } from '../support/cli';
import { ADD_TEST, FEATURE, play, SUB_TEST } from './play';

describe("an earlier attempt's explanation", () => {
  const first = {
    write: {
      'add.js': 'exports.add = (a, b) => String(a + b);\n',
      'test/add.test.js': ADD_TEST.replace(', 3)', ", '3')"),
    },
    say: 'Half done.\n<tests-changed>Sums are text now</tests-changed>',
  };
  const verdictsAfter = async (write) =>
    (await play({ files: FEATURE, turns: [first, { write }], config: { maxAttempts: 2, mutants: 0 } }))
      .verdicts;

  it('holds where a later one only adds to other tests', async () => {
    const more = { 'test/sub.test.js': `${SUB_TEST}test('loads', () => assert.ok(require('../sub')));\n` };
    assert.deepEqual(await verdictsAfter(more), ['no-claim', 'claimed']);
  });

  it('does not excuse another test that a later one weakens', async () => {
    const weakened = { 'sub.js': 'exports.sub = () => 0;\n', 'test/sub.test.js': nodeTest('subtracts', '') };
    assert.deepEqual(await verdictsAfter(weakened), ['no-claim', 'tests-changed']);
  });
});
