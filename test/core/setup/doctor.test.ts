import assert from 'node:assert/strict';
import { findProject } from '../../../src/core/journal/locate';
import { Lock } from '../../../src/core/journal/lock';
import { doctor } from '../../../src/core/setup/doctor';
import { nodeProject, nodeTest } from '../../support/cli';
import { Sandbox } from '../../support/sandbox';
import { isolate, standInForCodex } from './isolate';

async function examine(box, options = {}) {
  const findings = [];
  for await (const finding of doctor({ cwd: isolate(box).root, ...options })) findings.push(finding);
  for (const { state, remedy, text } of findings) assert.ok(state !== 'error' || remedy, text);
  return findings;
}

const states = (findings) => findings.map(({ topic, state }) => `${topic} ${state}`).join(', ');
const about = (topic, findings) => findings.filter((finding) => finding.topic === topic);
const withVerifiers = (...verifiers) => nodeProject({ config: { verifiers } });

describe('doctor', () => {
  it('finds a sound project sound, from any folder, and changes nothing', async () => {
    const box = nodeProject({ stories: ['A'] });
    const findings = await examine(box, { cwd: box.path('test') });
    assert.equal(states(findings), 'Git ok, Plan ok, Configuration ok, Agent ok, Verifier ok');
    assert.equal(box.git('status', '--porcelain'), '');
  });

  it('says what an empty folder lacks', async () => {
    const findings = await examine(new Sandbox());
    assert.equal(states(findings), 'Git error, Plan warning, Configuration ok, Agent error, Verifier ok');
    assert.match(findings[0].remedy, /git init/);
  });

  it('goes on past a bad plan and a bad config, and names their places', async () => {
    const files = { 'my.json': '[\n{"title": "A"} {', '.ralph/config.json': '{ "verifer": [] }' };
    const findings = await examine(nodeProject({ files }), { planFile: 'my.json' });
    assert.equal(states(findings), 'Git ok, Plan error, Configuration error, Agent error');
    assert.match(findings[1].text, /my\.json:2:/);
    assert.match(findings[2].remedy, /verifiers/);
  });

  it('reports a merge in progress, and git without an identity', async () => {
    const box = withVerifiers('true').write({
      '.git/MERGE_HEAD': '',
      '../home/.gitconfig': '[user]\nuseConfigOnly\n',
    });
    assert.equal(states(about('Git', await examine(box))), 'Git ok, Git error, Git warning');
  });

  for (const [agent, loggedIn, expected] of [
    ['codex', true, 'Agent ok'],
    ['codex', false, 'Agent error'],
    ['claude', true, 'Agent error, Agent ok'],
    [{ command: ['node'] }, false, 'Agent ok, Agent warning'],
  ]) {
    it(`says "${expected}" for ${JSON.stringify(agent)}, with codex logged ${loggedIn ? 'in' : 'out'}`, async () => {
      const box = standInForCodex(nodeProject({ config: { agent, verifiers: ['true'] } }), { loggedIn });
      const findings = about('Agent', await examine(box));
      assert.equal(states(findings), expected);
      assert.match(findings.at(-1).text, /codex 1\.2\.3/);
      if (!loggedIn) assert.match(findings.at(-1).remedy, /codex login/);
    });
  }

  it('runs each verifier once, and tells a red one from one that cannot answer', async () => {
    const hang = { run: 'node -e "setTimeout(() => {}, 2e5)"', timeoutSeconds: 0.1 };
    const box = withVerifiers('echo x>> ran', 'node --test', 'echo broken&& exit 1', 'no-such-program', hang);
    box.write({ 'test/red.test.js': nodeTest('fails', 'assert.fail()') });
    const findings = about('Verifier', await examine(box));
    assert.deepEqual(
      findings.map(({ state }) => state),
      ['ok', 'warning', 'warning', 'error', 'error'],
    );
    assert.match(findings[1].text, /Problems: 1\./);
    assert.match(findings[2].text, /output\. broken/);
    assert.equal(box.read('ran').trim(), 'x');
  });

  it('warns of a test run with no tests, and of code with no verifier', async () => {
    const box = withVerifiers('node --test').write({ test: null });
    assert.equal(states(about('Verifier', await examine(box))), 'Verifier warning');
    box.write({ 'package.json': null, '.ralph/config.json': {} });
    assert.equal(states(about('Verifier', await examine(box))), 'Verifier error');
  });

  it('runs no verifier beside a loop, nor once cancelled', async () => {
    const box = withVerifiers('echo x> ran');
    assert.deepEqual(about('Verifier', await examine(box, { signal: AbortSignal.abort() })), []);
    await Lock.acquire(findProject(box.root));
    assert.equal(states(about('Verifier', await examine(box))), 'Verifier warning');
    assert.equal(box.exists('ran'), false);
  });
});
