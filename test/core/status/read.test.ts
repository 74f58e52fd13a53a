import assert from 'node:assert/strict';
import { Journal } from '../../../src/core/journal/journal';
import { Lock } from '../../../src/core/journal/lock';
import { holdPlan } from '../../../src/core/journal/held-plan';
import { readPlan } from '../../../src/core/plan/read';
import { StatusReader } from '../../../src/core/status/read';
import { Sandbox } from '../../support/sandbox';
import { projectOf } from '../git/project';

const PLAN = '.ralph/prd.json';
const key = (id) => ({ plan: PLAN, id, title: id });
const plan = (...stories) => ({
  [PLAN]: stories.map((story) => ({ title: story.id, passes: false, ...story })),
});
const shown = (reader) =>
  reader.read().plan.stories.map(({ state, evidence }) => [state, evidence].join(' ').trim());

describe('reading the status', () => {
  it('needs no repository, and reports a bad plan without throwing', () => {
    const sandbox = new Sandbox().write(plan({ id: 'a' }));
    const reader = new StatusReader(sandbox.root);
    assert.deepEqual([reader.read().run, shown(reader)], [null, ['open']]);
    sandbox.write({ [PLAN]: '[{' });
    assert.deepEqual([reader.read().plan, reader.read().planFailure.code], [null, 'plan']);
  });

  it('takes life from the lock, what is done from the held plan, and the rest from the journal', async () => {
    const stories = [
      { id: 'a', passes: true },
      { id: 'b', passes: true },
      { id: 'c' },
      { id: 'd', dependsOn: ['c'] },
      { id: 'e' },
      { id: 'f' },
    ];
    const sandbox = new Sandbox().write(plan(...stories)).commit();
    const project = projectOf(sandbox);
    const [lock, journal] = [await Lock.acquire(project), Journal.create(project).publish(project)];
    lock.announce(journal.id);
    journal.record({ type: 'run-started', run: { id: journal.id, plan: PLAN } });
    const standings = {
      a: { state: 'done', evidence: 'proven' },
      c: { state: 'parked' },
      f: { state: 'done', evidence: 'proven' },
    };
    for (const [id, standing] of Object.entries(standings))
      journal.record({ type: 'story-moved', story: key(id), standing });
    journal.record({ type: 'iteration-started', iteration: 1, story: key('e') });
    holdPlan(project, readPlan(sandbox.path(PLAN)));
    sandbox.write(plan(...stories.map((story) => ({ ...story, passes: true }))));

    const reader = new StatusReader(sandbox.root);
    assert.equal(reader.read().run.state, 'running');
    assert.deepEqual(shown(reader), ['done proven', 'done', 'parked', 'waiting', 'running', 'open']);
    lock.release();
    sandbox.write({ '.ralph': null });
    assert.equal(reader.read().run.state, 'interrupted');
    assert.deepEqual(shown(reader), ['done proven', 'done', 'parked', 'waiting', 'open', 'open']);
  });
});
