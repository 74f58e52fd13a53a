import assert from 'node:assert/strict';
import { parseSlash } from '../../../../src/core/agents/chat/slash';

describe('parseSlash', () => {
  const READ = [
    ['"Fix it" --max-iterations 3', { prompt: 'Fix it', maxIterations: 3 }],
    ['Fix it --max-iterations=3', { prompt: 'Fix it', maxIterations: 3 }],
    ['--max-iterations 3 Fix it', { prompt: 'Fix it', maxIterations: 3 }],
    ['直して　—max-iterations　３', { prompt: '直して', maxIterations: 3 }],
    ['Fix it --max-iterations 0', { prompt: 'Fix it', maxIterations: undefined }],
    ['“Fix it” --completion-promise “ALL DONE”', { prompt: 'Fix it', promise: 'ALL DONE' }],
    ["Don't stop --completion-promise='ALL DONE'", { prompt: "Don't stop", promise: 'ALL DONE' }],
    [
      'Go --verify "npm test -- --bail" --verify tsc',
      { prompt: 'Go', verify: ['npm test -- --bail', 'tsc'] },
    ],
    ['"Add a --dry-run flag"', { prompt: 'Add a --dry-run flag' }],
    ['Add `--dry-run` and `git log --oneline`', { prompt: 'Add `--dry-run` and `git log --oneline`' }],
    ['Run ls -la, and "--all" too', { prompt: 'Run ls -la, and "--all" too' }],
    ['Say "hi --max-iterations 2', { prompt: 'Say "hi', maxIterations: 2 }],
    ['"a" and "b"', { prompt: '"a" and "b"' }],
    ['- [ ] *.ts? $(x) C:\\dir\n---\n  two', { prompt: '- [ ] *.ts? $(x) C:\\dir\n---\n  two' }],
  ];
  for (const [text, expected] of READ) {
    it(`reads ${JSON.stringify(text)}`, () =>
      assert.deepEqual(parseSlash(text), {
        maxIterations: undefined,
        promise: undefined,
        verify: [],
        ...expected,
      }));
  }

  const REFUSED = [
    ['Go --max-iteration 3', /no option --max-iteration /],
    ['Go --max_iterations 3', /no option --max_iterations/],
    ['Go --maxIterations=3', /no option --maxIterations/],
    ['Go --max-iterations', /needs a value/],
    ['Go --max-iterations --completion-promise X', /needs a value/],
    ['Go --max-iterations ten', /cannot be "ten"/],
    ['Go --max-iterations=-1', /cannot be "-1"/],
    ['"" --max-iterations 3', /prompt is empty/],
  ];
  for (const [text, message] of REFUSED) {
    it(`refuses ${text}`, () => assert.throws(() => parseSlash(text), { code: 'usage', message }));
  }
});
