import assert from 'node:assert/strict';
import fs from 'node:fs';
import { status } from '../support/cli';
import { describePosix } from '../support/posix';
import { closed, run, setHook, shellProject, WORK } from './project';

describePosix('what sends other loops round for ever', () => {
  it('a tick that does not stick stops the run', async () => {
    const sandbox = shellProject({ agent: 'echo more >> code.txt' });
    setHook(sandbox, 'post-commit', 'git show main:.ralph/prd.json > .ralph/prd.json');
    assert.match(await run(sandbox, 2), /done marker/);
    assert.deepEqual(closed(sandbox), ['a']);
  });

  it('an agent that commits, claims and then hangs is ended, its commit stays, and the checks decide', async () => {
    const sandbox = shellProject({
      stories: [{ id: 'a', verify: 'test -e a.txt' }],
      agent: `${WORK}; git add a.txt; git commit -qm Mine; echo '<promise>COMPLETE</promise>'; sleep 300`,
      config: { idleTimeoutSeconds: 3 },
    });
    await run(sandbox);
    assert.match(sandbox.git('log', '--format=%s'), /^feat: .*\nMine\nStart$/);
    assert.equal(status(sandbox).plan.stories[0].evidence, 'proven');
  });

  it('a promise with no work is flagged', async () => {
    const sandbox = shellProject({ agent: '' });
    await run(sandbox, 0, ['Build it all']);
    assert.deepEqual(status(sandbox).run.attempts[0].findings, [{ kind: 'no-work' }]);
  });

  it('a plan of 290 stories puts only the story and its neighbours into the prompt', async () => {
    const stories = Array.from({ length: 290 }, (_, index) => ({
      id: `s${index}`,
      title: `Task number ${index}`,
    }));
    const sandbox = shellProject({ stories, agent: `cat > "$HOME/prompt"; ${WORK}` });
    await run(sandbox, 1, ['--max-iterations', '1']);
    const titles = fs.readFileSync(`${sandbox.home}/prompt`, 'utf8').match(/Task number \d+/g);
    assert.deepEqual(
      [...new Set(titles)],
      stories.slice(0, 9).map(({ title }) => title),
    );
  });
});
