import assert from 'node:assert/strict';
import { agentCalls, quickProject, ralph } from '../support/cli';

describe('what a loop remembers', () => {
  for (const args of [[], ['--jobs', '2']]) {
    it(`is the goal and the lessons, and not the notes of a rejected attempt (${['run', ...args].join(' ')})`, async () => {
      const sandbox = quickProject({
        stories: ['A', { id: 'B', dependsOn: ['A'] }],
        config: { reviewer: true, verifiers: ['true'] },
        files: { '.ralph/goal.md': 'A shop for tea.\n' },
        turns: {
          A: [
            { sh: 'echo "A works fully" >> .ralph/progress.md', say: '<lesson>Prices are in yen.</lesson>' },
            {
              write: { 'z.js': 'source();\n', 'test/helper.txt': 'helper\n', 'yarn.lock': 'pinned\n' },
              sh: 'echo "See z.js" >> .ralph/progress.md',
            },
          ],
          B: [{ write: { 'b.js': '' }, say: '<lesson>Use UTC.</lesson>\n<promise>COMPLETE</promise>' }],
          review: [{ say: '<review>PASS</review>' }],
        },
      });
      const { code, output } = await ralph(sandbox, ['run', ...args]);
      assert.equal(code, 0, output);

      const [first, , review, next] = agentCalls(sandbox).map(({ prompt }) => prompt);
      assert.match(first, /A shop for tea[^]*B \(open\): Story B/);
      assert.match(review, /\+source\(\)[^]*\+helper[^]*yarn\.lock/);
      assert.match(review, /What the checks have shown\n\n> - Nothing broke/);
      assert.doesNotMatch(review, /pinned/);
      assert.match(next, /A \(done\)[^]*Prices are in yen[^]*See z\.js/);
      assert.doesNotMatch(next, /A works fully/);
      assert.match(
        sandbox.git('show', 'HEAD:.ralph/progress.md'),
        /## Lessons\n\n- Prices are in yen.\n- Use UTC.\n/,
      );
      assert.match((await ralph(sandbox, ['report'])).stdout, /## Lessons[^]*Prices are in yen/);
    });
  }
});
