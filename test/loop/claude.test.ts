import assert from 'node:assert/strict';
import { nodeProject, ralph } from '../support/cli';
import { needsAgent } from '../support/model/connect';
import { completesTwoStories } from '../support/model/two-stories';

describe('a story loop with the real claude', () => {
  const claude = needsAgent('claude');

  it('catches a false claim and completes a two-story plan', () => completesTwoStories(claude, 'claude'));

  it('passes doctor --live', async () => {
    const sandbox = nodeProject({ config: { agent: 'claude', verifiers: ['true'] } });
    const script = [{ run: 'echo こんにちは > greeting.txt' }, { say: '<promise>COMPLETE</promise>' }];
    await claude.connect(sandbox, script);
    const { code, output } = await ralph(sandbox, ['doctor', '--live']);
    assert.equal(code, 0, output);
    assert.match(output, /✓ Live call +claude edited a file/);
  });
});
