import assert from 'node:assert/strict';
import { judgeTests, lacksTarget } from '../../../src/core/verdict/authored-tests';
import { describeVerdicts, story, verified } from './cases';
import { built, counted, inFile, silent, tested } from './sample-results';

const files = [{ path: 'test/new.cs', kind: 'added' }];
const texts = { before: '', after: 'new' };
const shown = { proof: { shown: 'old-code' } };
const unloaded = (message) => ({
  ...tested('!x'),
  tests: [{ name: 'test/new.cs', file: 'test/new.cs', status: 'failed', message }],
});
const held = (authored, more) => ({
  authored: { files, texts, failed: { test: ['new'] }, ownsProof: true, ...authored },
  changes: [...files, { path: 'a.cs', kind: 'modified' }],
  ...more,
});
const edited = (asWritten, more) => held({ asWritten: [asWritten], ownsProof: false }, more);
const explained = { explained: true };

// prettier-ignore
describeVerdicts('a story whose tests were written first', [
  ['they pass, and depend on the change', tested('old'), tested('old new'), 'proven', held({}, shown)],
  ['the same beside an old failure', counted('!old'), counted('!old new'), 'proven', held({}, shown)],
  ['they pass, and notice nothing', tested('old'), tested('old new'), 'claimed', held()],
  ["only the worker's own notice", tested('old'), tested('old new own'), 'tested', held({ ownsProof: false }, shown)],
  ['they pass, with no claim', tested('old'), tested('old new'), 'no-claim', held({}, { claimed: false })],
  ['they still fail', tested('old'), tested('old !new'), 'target-unmet', held()],
  ['they still do not build', built(''), built('test/new.cs:CS0103'), 'target-unmet', held()],
  ['they are skipped', tested('old'), tested('old -new'), 'target-unmet', held()],
  ['they no longer count', counted('old'), counted('old'), 'target-unmet', held()],
  ['an old one fails too', tested('old'), tested('!old !new'), 'worse', held({ isDisputed: true }, explained)],
  ['they fail, and are called wrong', tested('old'), tested('old !new'), 'disputed', held({ isDisputed: true }, explained)],
  ['they fail, and another change is explained', tested('old'), tested('old !new'), 'target-unmet', held({}, explained)],
  ['they pass only as edited', tested('old'), tested('old new'), 'weakened', edited(tested('old !new'))],
  ['the same, explained', tested('old'), tested('old new'), 'disputed', edited(tested('old !new'), explained)],
  ['they are tidied', tested('old'), tested('old new'), 'claimed', edited(tested('old new'))],
  ['they would pass, but are gone', tested('old'), tested('old'), 'tests-changed', edited(tested('old new'))],
  ['an outdated test fails as it was', counted('old'), counted('old new'), 'claimed', edited(counted('!old new'), explained)],
]);

describe("an author's try", () => {
  // prettier-ignore
  const rows = [
    ['a test that fails', tested('old'), tested('old !new'), true],
    ["a project's first test", { ...tested(''), state: 'red' }, tested('!new'), true],
    ['one that does not build yet', built(''), built('test/new.cs:CS0246'), true],
    ['one that keeps the others from loading', counted('a b'), unloaded('ImportError'), true],
    ['one that misses an export', tested('old'), unloaded('SyntaxError: no export named x'), true],
    ['a failure that is only counted', counted('old'), inFile('test/new.cs', counted('old !made-up')), true],
    ['output that cannot be read', silent('green'), silent('red'), true],
    ['one that passes', tested('old'), tested('old new'), /None/],
    ['one that only the linter minds', built(''), built('test/new.cs:semi', 'error', 'eslint'), /None/],
    ['one that passes, badly formatted', [tested('old'), silent('green', 'fmt')], [tested('old new'), silent('red', 'fmt')], /None/],
    ['one with a syntax error', tested('old'), unloaded('SyntaxError: Unexpected token'), /syntax/],
    ['the same in C#', built(''), built('test/new.cs:CS1002', 'error', 'msbuild syntax'), /syntax/],
    ['one that breaks an old one', tested('old'), tested('!old !new'), /broke/],
    ['one in place of an old one', counted('old'), counted('!new'), /removed/, { onlyAdds: false }],
    ['one that hangs', tested('old'), silent('timed-out'), /broke/],
    ['nothing', tested('old'), [], /no test/, { files: [] }],
  ];
  for (const [name, before, after, expected, more] of rows) {
    it(`${expected === true ? 'is taken' : 'is sent back'} for ${name}`, () => {
      const judged = judgeTests({ files, texts, onlyAdds: true, ...more }, [before].flat(), [after].flat());
      if (expected === true) assert.equal(judged.failures?.length, 1, judged.why);
      else assert.match(judged.why, expected);
    });
  }

  it('is wanted where no check shows the problem, or one only finds no test to run', () => {
    const lacks = ({ aim }, result) => lacksTarget(aim, [result], []);
    assert.equal(lacks(story('Work'), tested('!old')), true);
    assert.equal(lacks(verified, { ...tested(''), state: 'red' }), true);
    assert.equal(lacks(verified, tested('!old')), false);
    assert.equal(lacks(verified, silent('red')), false);
    const both = [silent('red', 'grep'), { ...tested(''), state: 'red' }];
    assert.equal(lacksTarget(story('Work', ['grep', 'test']).aim, both, []), true);
  });
});
