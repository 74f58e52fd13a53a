import { needsAgent } from '../support/model/connect';
import { completesTwoStories } from '../support/model/two-stories';

describe('a story loop with the real claude', () => {
  const claude = needsAgent('claude');

  it('catches a false claim and completes a two-story plan', () => completesTwoStories(claude, 'claude'));
});
