import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { addStories, setDone } from '../../src/core/plan/edit';
import { readyStories } from '../../src/core/plan/pick';
import { readPlan } from '../../src/core/plan/read';
import { SAMPLES } from '../core/plan/formats/samples';
import { describePosix } from '../support/posix';
import { Sandbox } from '../support/sandbox';
import { needs } from '../support/toolchains';

// It is among the slow tests because its package brings a gigabyte of others.
describePosix('Task Master itself', () => {
  const taskMaster = needs('task-master');

  it('picks the same tasks in the same order, from the file as the loop leaves it', () => {
    const { file, text } = SAMPLES['Task Master'];
    const sandbox = new Sandbox().write({
      [file]: text.replace('in-progress', 'pending'),
      '.taskmaster/config.json': { global: { anonymousTelemetry: false } },
    });
    taskMaster.addTo(sandbox);
    const next = () => {
      const options = { cwd: sandbox.root, env: sandbox.env, encoding: 'utf8' };
      const output = execFileSync(taskMaster.program, ['next', '--format', 'json'], options);
      return JSON.parse(output.slice(output.indexOf('{'), output.lastIndexOf('}') + 1)).task?.id;
    };

    let plan = addStories(readPlan(sandbox.path(file)), [{ id: 'gap-1', title: 'One more' }]);
    for (const id of ['5', '2', '6', undefined]) {
      sandbox.write({ [file]: plan.bytes });
      const [ours] = readyStories(plan.stories, (each) => (each === '3' ? 'skipped' : undefined));
      assert.deepEqual([ours?.id, next()], [id, id]);
      if (id) plan = setDone(plan, id, true);
    }
  });
});
