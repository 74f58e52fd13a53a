import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { findProject } from '../../../../src/core/journal/locate';
import { Lock } from '../../../../src/core/journal/lock';
import { doctor } from '../../../../src/core/setup/doctor/doctor';
import { agentCalls, nodeProject, nodeTest } from '../../../support/cli';
import { itPosix } from '../../../support/posix';
import { fakeCli, installProgram, stream } from '../../../support/recorded-cli';
import { Sandbox } from '../../../support/sandbox';
import { isolate, standInForCodex } from '../isolate';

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

  for (const [version, state] of [
    ['2.9.5', 'error'],
    ['2.33.0.windows.2', 'error'],
    ['2.33.1', 'ok'],
    ['2.100.0 (Apple Git-1)', 'ok'],
  ]) {
    itPosix(`says "${state}" of git ${version}`, async () => {
      const box = withVerifiers('true');
      const [git, real] = ['git', 'real-git'].map((name) => path.join(box.bin, name));
      fs.renameSync(git, real);
      fs.writeFileSync(
        git,
        `#!/bin/sh\n[ "$1" = --version ] && echo 'git version ${version}' || exec real-git "$@"\n`,
        { mode: 0o755 },
      );
      assert.equal(states(about('Git', await examine(box))), `Git ${state}`);
    });
  }

  itPosix('tries signing where commits are signed, and stores nothing', async () => {
    const box = withVerifiers('true');
    box.git('config', 'commit.gpgSign', 'yes');
    const objects = box.git('count-objects');
    const signer = async (script) => {
      fs.writeFileSync(path.join(box.bin, 'gpg'), `#!/bin/sh\ncat >/dev/null\n${script}\n`, { mode: 0o755 });
      return about('Git', await examine(box))[1];
    };
    assert.equal((await signer('printf "\\n[GNUPG:] SIG_CREATED D\\n" >&2; echo signature')).state, 'ok');
    const { state, text } = await signer('exit 2');
    assert.deepEqual([state, box.git('count-objects')], ['error', objects]);
    assert.match(text, /cannot be signed.*gpg failed/);
  });

  const NO_FORCE = "Error: Your team administrator has disabled the 'Run Everything' option.";
  for (const [config, words, expected, remedy] of [
    [{}, NO_FORCE, 'Agent ok, Agent error', /"restricted"/],
    [{ permissions: 'restricted' }, NO_FORCE, 'Agent ok, Agent warning'],
    [{}, 'Error: Authentication required.', 'Agent ok, Agent error', /cursor-agent login/],
    [{}, 'RetriableError: Connection stalled', 'Agent ok, Agent warning', /network/],
    [{}, 'Error: No prompt provided for print mode', 'Agent ok'],
  ]) {
    it(`says "${expected}" of a cursor that answers --force with "${words}", under ${JSON.stringify(config)}`, async () => {
      const box = nodeProject({ config: { agent: 'cursor', verifiers: ['true'], ...config } }).write({
        '../cli.js': `const args = process.argv.slice(2);
          if (args[0] === '--version') console.log('2026.09.18-9a7762b');
          else if (args[0] === 'status') console.log('Logged in');
          else if (require('fs').readFileSync(0).length > 0) console.error('Cannot use this model: a prompt costs money');
          else console.error(args.includes('--force') ? ${JSON.stringify(words)} : 'No prompt'), process.exit(1);`,
      });
      installProgram(box, 'cursor-agent', [box.path('../cli.js')]);
      const findings = about('Agent', await examine(box));
      assert.equal(states(findings), expected);
      assert.ok(findings[0].text.includes(`2026.09.18-9a7762b is logged in. (${box.bin}`), findings[0].text);
      if (remedy) assert.match(findings[1].remedy, remedy);
    });
  }

  describe('--live', () => {
    const GREET = { 'greeting.txt': 'こんにちは\n' };
    const live = async (box) => about('Live call', await examine(box, { live: true }));

    for (const [turn, state, text] of [
      [{ write: GREET }, 'ok', /edited a file, and its claim was read/],
      [{ write: { 'greeting.txt': '?????' } }, 'warning', /edited a file/],
      [{ write: { '.cache/state': '' } }, 'error', /did not edit/],
      [{ write: GREET, say: 'Done.' }, 'error', /no claim was read.*Done\./],
      [{ say: 'Out of memory', exit: 3 }, 'error', /Out of memory/],
    ]) {
      it(`says "${state}" after one call that does ${JSON.stringify(turn)}, outside the project`, async () => {
        const box = nodeProject({ config: { verifiers: ['true'] }, turns: [turn] });
        Object.assign(box.env, { TMPDIR: box.dir, TEMP: box.dir });
        const [finding] = await live(box);
        assert.equal(finding.state, state);
        assert.match(finding.text, text);
        assert.deepEqual(
          [agentCalls(box).map(({ cwd }) => fs.existsSync(cwd)), box.git('status', '--porcelain')],
          [[false], ''],
        );
      });
    }

    it("saves a failed call's stream without secrets or the home folder", async () => {
      const box = nodeProject({ config: { agent: 'gemini', verifiers: ['true'] } });
      Object.assign(box.env, { TMPDIR: box.dir, TEMP: box.dir, GEMINI_API_KEY: 'sk-fake-123456' });
      fakeCli(
        box,
        'gemini',
        'exit 0',
        stream({ type: 'novel', key: 'sk-fake-123456', cwd: box.home }, 'exit 1'),
      );
      const [{ remedy }] = await live(box);
      const saved = fs.readFileSync(/stream is in (.+\.log)/.exec(remedy)[1], 'utf8');
      assert.match(saved, /^gemini on .*crashed.*\n\n\{"type":"novel","key":"\*\*\*","cwd":"~"\}\s*$/);
    });

    it("finds a custom agent's script from the project", async () => {
      const files = {
        'agent.js':
          "require('fs').writeFileSync('greeting.txt', 'こんにちは'); console.log('<promise>COMPLETE</promise>')",
      };
      const box = nodeProject({
        config: { agent: { command: ['node', 'agent.js'] }, verifiers: ['true'] },
        files,
      });
      assert.equal(states(await live(box)), 'Live call ok');
    });
  });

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
