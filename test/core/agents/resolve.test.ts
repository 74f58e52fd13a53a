import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { installedAgents } from '../../../src/core/agents/locate';
import { probeAgent } from '../../../src/core/agents/probe';
import { agentWarnings, resolveAgent } from '../../../src/core/agents/resolve';
import { inSandbox } from '../../support/agent-call';
import { fakeCli, installProgram } from '../../support/recorded-cli';
import { Sandbox } from '../../support/sandbox';

function having(...clis) {
  const sandbox = new Sandbox();
  for (const cli of clis) fakeCli(sandbox, cli, 'exit 0');
  return sandbox;
}
const resolve = (sandbox, choice) => inSandbox(sandbox, () => resolveAgent(choice, sandbox.root));

describe('finding an agent', () => {
  it('prefers cursor, unless another is chosen', async () => {
    const sandbox = having('opencode', 'claude', 'cursor');
    assert.deepEqual(await inSandbox(sandbox, installedAgents), ['cursor', 'claude', 'opencode']);
    assert.equal((await resolve(sandbox)).name, 'cursor');
    assert.equal((await resolve(sandbox, 'claude')).name, 'claude');
  });

  const PLACES = [
    ['cursor', 'cursor-agent', 'HOME', '.local/bin'],
    ['cursor', 'cursor-agent', 'LOCALAPPDATA', 'cursor-agent'],
    ['claude', 'claude', 'USERPROFILE', '.local/bin'],
  ];
  for (const [name, program, base, folder] of PLACES) {
    it(`finds ${name} in ${base}/${folder}, after all that is on the PATH`, async () => {
      const sandbox = having('codex').write({ 'cli.js': 'console.log("1.2.3")' });
      const bin = path.join(sandbox.home, folder);
      fs.mkdirSync(bin, { recursive: true });
      installProgram({ bin }, program, [sandbox.path('cli.js')]);
      Object.assign(sandbox.env, { HOME: sandbox.root, [base]: sandbox.home });
      const placeOf = async () => path.dirname((await resolve(sandbox, name)).command[0]);

      assert.deepEqual(await inSandbox(sandbox, installedAgents), ['codex', name]);
      assert.equal(await placeOf(), bin);
      assert.equal((await inSandbox(sandbox, () => probeAgent(name, sandbox.root))).version, '1.2.3');
      fakeCli(sandbox, name, 'exit 0');
      assert.equal(await placeOf(), sandbox.bin);
    });
  }

  it('says how to install one', async () => {
    await assert.rejects(resolve(having()), { code: 'no-agent', remedy: /cursor\.com/ });
    await assert.rejects(resolve(having('claude'), 'codex'), { code: 'no-agent', remedy: /@openai\/codex/ });
  });

  it("finds a custom agent's program from the root", async () => {
    const sandbox = new Sandbox().write({ 'tools/agent.cmd': '' });
    fs.chmodSync(sandbox.path('tools/agent.cmd'), 0o755);
    const agent = await resolve(sandbox, { command: ['./tools/agent.cmd', '-q'] });
    assert.deepEqual(
      [agent.name, agent.command],
      ['./tools/agent.cmd -q', [sandbox.path('tools/agent.cmd'), '-q']],
    );
  });

  for (const command of [['node agent.js'], ['./missing.sh'], ['./'], []]) {
    it(`refuses the command ${JSON.stringify(command)}`, () =>
      assert.rejects(resolve(having(), { command }), { code: 'no-agent' }));
  }
});

describe('warnings about an agent', () => {
  const CASES = [
    { choice: 'claude', env: { ANTHROPIC_API_KEY: 'fake' }, warns: /^ANTHROPIC_API_KEY is set/ },
    { choice: 'claude', env: { ANTHROPIC_API_KEY: '' }, permissions: 'restricted' },
    { choice: 'codex', env: { OPENAI_API_KEY: 'fake', ANTHROPIC_API_KEY: 'fake' } },
    { choice: 'copilot', env: { GITHUB_TOKEN: 'fake', GH_TOKEN: 'fake' }, warns: /^GH_TOKEN is set/ },
    { choice: 'opencode', warns: /free hosted model/ },
    { choice: 'opencode', model: 'a/b' },
    { choice: 'codex', permissions: 'restricted', warns: /no list of allowed programs/ },
    { choice: 'cursor', permissions: 'restricted', warns: /\.cursor\/cli\.json/ },
    { choice: { command: ['node'] }, permissions: 'restricted', warns: /no effect/ },
  ];
  for (const { warns, ...given } of CASES) {
    it(`${warns ? 'has one' : 'has none'} for ${JSON.stringify(given)}`, async () => {
      const { choice, env, model, permissions } = given;
      const sandbox = typeof choice === 'string' ? having(choice) : having();
      Object.assign(sandbox.env, env);
      const warnings = await inSandbox(sandbox, () =>
        agentWarnings(resolveAgent(choice, sandbox.root), model, permissions),
      );
      assert.match(warnings.join('\n'), warns ?? /^$/);
    });
  }
});
