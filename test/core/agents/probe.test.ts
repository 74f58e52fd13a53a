import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { ADAPTERS } from '../../../src/core/agents/adapters';
import { probeAgent } from '../../../src/core/agents/probe';
import { inSandbox } from '../../support/agent-call';
import { itPosix } from '../../support/posix';
import { installProgram } from '../../support/recorded-cli';
import { Sandbox } from '../../support/sandbox';

describe('probing an agent', () => {
  const CASES = [
    {
      cli: 'claude',
      about: '2.1.358 (Claude Code)',
      status: '{ "loggedIn": true }',
      version: '2.1.358',
      loggedIn: true,
    },
    { cli: 'claude', about: 'nightly', status: 'unknown command', exit: 1 },
    {
      cli: 'codex',
      about: 'codex-cli 0.177.3',
      status: 'Not logged in',
      exit: 1,
      version: '0.177.3',
      loggedIn: false,
    },
    { cli: 'copilot', about: 'GitHub Copilot CLI 1.0.102.', version: '1.0.102' },
    {
      cli: 'cursor',
      about: '2026.09.18-9a7762b',
      status: 'Not logged in',
      version: '2026.09.18-9a7762b',
      loggedIn: false,
    },
    { cli: 'cursor', about: '', status: 'Not logged in', env: { CURSOR_API_KEY: 'fake' } },
  ];
  for (const { cli, about, status = '', exit = 0, env, version, loggedIn } of CASES) {
    it(`reads ${cli}'s "${about}" and "${status}"`, async () => {
      const sandbox = new Sandbox().write({
        'cli.js': `if (process.argv[2] === '--version') console.log('${about}');
          else { console.log('${status}'); process.exitCode = ${exit}; }`,
      });
      Object.assign(sandbox.env, env);
      installProgram(sandbox, cli === 'cursor' ? 'cursor-agent' : cli, [sandbox.path('cli.js')]);
      const probe = await inSandbox(sandbox, () => probeAgent(cli, sandbox.root));
      assert.deepEqual([probe.version, probe.loggedIn], [version, loggedIn]);
    });
  }

  it('knows only the login command of one that is not installed', async () => {
    const sandbox = new Sandbox();
    const probe = await inSandbox(sandbox, () => probeAgent('codex', sandbox.root));
    assert.deepEqual(probe, { version: undefined, loggedIn: undefined, login: 'codex login' });
  });

  const TOML = '../home/.codex/config.toml';
  for (const [cli, files, args, loggedIn] of [
    ['codex', { [TOML]: 'model = "a"\r\nmodel_provider = "azure"\r\n' }, [], undefined],
    [
      'codex',
      { [TOML]: '# model_provider = "azure"\nmodel_provider = "openai"\n[model_providers.a]' },
      [],
      false,
    ],
    ['codex', {}, ['-c', 'model_provider=openai-proxy'], undefined],
    ['codex', {}, ['--oss'], undefined],
    [
      'claude',
      { '.claude/settings.local.json': '{ "env": { "CLAUDE_CODE_USE_BEDROCK": "1" } }' },
      [],
      undefined,
    ],
    ['claude', { '.claude/settings.json': '{ "hooks": {} }' }, ['--verbose'], false],
    ['cursor', {}, ['--api-key=fake'], undefined],
  ]) {
    const given = JSON.stringify([...Object.values(files), ...args]);
    itPosix(
      `${loggedIn === false ? 'believes' : 'doubts'} ${cli}'s "not logged in" with ${given}`,
      async () => {
        const sandbox = new Sandbox().write(files);
        const script = `#!/bin/sh\necho 'Not logged in {"loggedIn": false}'\n`;
        fs.writeFileSync(path.join(sandbox.bin, ADAPTERS[cli].program), script, { mode: 0o755 });
        assert.equal(
          (await inSandbox(sandbox, () => probeAgent(cli, sandbox.root, args))).loggedIn,
          loggedIn,
        );
      },
    );
  }
});
