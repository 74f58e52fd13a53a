import assert from 'node:assert/strict';
import { probeAgent } from '../../src/core/agents/probe';
import { callAgent, inSandbox } from '../support/agent-call';
import { needsAgent } from '../support/model/connect';
import { REAL_CLIS, scenarioProject, scenariosOf } from '../support/model/scenarios';
import { TOKENS } from '../support/model/server';
import { recordCli } from '../support/recorded-cli';

const MODELS = {
  claude: 'claude-haiku-4-5',
  codex: 'other',
  gemini: 'gemini-2.5-flash-lite',
  copilot: 'other',
  opencode: 'local/other',
};

// With RALPH_RECORD=1 the streams are saved to test/core/agents/fixtures.
for (const cli of REAL_CLIS) {
  describe(`the real ${cli}`, function () {
    this.timeout(300_000);
    const agent = needsAgent(cli);

    for (const { name, title, script, prepare, task, writes = [], expect } of scenariosOf(cli)) {
      it(title, async () => {
        const sandbox = scenarioProject();
        const model = await agent.connect(sandbox, script(sandbox));
        prepare?.(sandbox, model);
        const save = process.env.RALPH_RECORD && recordCli(sandbox, cli, name);
        const reply = await callAgent(sandbox, cli, task?.(cli));
        if (save) save();
        expect(reply, cli);
        assert.equal(sandbox.git('status', '--short'), writes.map((file) => `?? ${file}`).join('\n'));
      });
    }

    it('takes a long prompt and a model, goes on with a conversation, and counts each call once', async () => {
      const sandbox = scenarioProject();
      const model = await agent.connect(sandbox, [
        { say: 'First answer.' },
        { say: 'Second answer.' },
        { say: 'Third answer.' },
      ]);
      const prompt = `--not-an-option [*] $HOME ${'長い文。'.repeat(2000)}The end.`;
      const first = await callAgent(sandbox, cli, { prompt, model: MODELS[cli] });
      const second = await callAgent(sandbox, cli, { model: MODELS[cli], session: first.session });
      const third = await callAgent(sandbox, cli, { model: MODELS[cli], session: second.session });

      assert.ok(model.requests[0].text.includes(prompt));
      assert.ok(MODELS[cli].endsWith(model.requests[0].model), model.requests[0].model);
      assert.match(model.requests[2].text, /First answer[^]*Second answer/);
      assert.equal(third.message, 'Third answer.');
      for (const { usage } of [first, second, third]) {
        assert.deepEqual([usage.inputTokens, usage.outputTokens], [TOKENS.input, TOKENS.output]);
        assert.equal(usage.dollars?.toFixed(8), first.usage.dollars?.toFixed(8));
      }
    });

    it('lets a command reach the network, as installing a package needs', async () => {
      const sandbox = scenarioProject().write({
        'get.js': "fetch(process.argv[2]).then(() => require('fs').writeFileSync('online.txt', ''));",
      });
      const model = await agent.connect(sandbox, []);
      model.play([{ run: `node get.js ${model.url}` }, { say: 'Done.' }]);
      const reply = await callAgent(sandbox, cli);
      assert.deepEqual([reply.denied, sandbox.exists('online.txt')], [[], true]);
    });

    it('can still read as a reviewer', async () => {
      const sandbox = scenarioProject().write({ 'note.txt': 'What only a reader knows' });
      const file = sandbox.path('note.txt');
      const read = {
        claude: { tool: 'Read', input: { file_path: file } },
        codex: { run: 'cat note.txt' },
        gemini: { tool: 'read_file', input: { file_path: file } },
        copilot: { tool: 'view', input: { path: file } },
        opencode: { tool: 'read', input: { filePath: file } },
      }[cli];
      const model = await agent.connect(sandbox, [read, { say: 'Read.' }]);
      await callAgent(sandbox, cli, { role: 'plan' });
      assert.match(model.requests[1].text, /What only a reader knows/);
    });

    it('tells its version, and its login where it can', async () => {
      const sandbox = scenarioProject();
      const model = await agent.connect(sandbox, []);
      delete sandbox.env.ANTHROPIC_API_KEY;
      const { version, loggedIn } = await inSandbox(sandbox, () => probeAgent(cli, sandbox.root));
      assert.match(version, /^\d+\.\d+\.\d+$/);
      assert.equal(loggedIn, cli === 'claude' ? false : undefined);
      assert.equal(model.requests.length, 0);
    });

    if (cli === 'gemini') {
      it("keeps to the user's own policies", async () => {
        const sandbox = scenarioProject();
        await agent.connect(sandbox, [{ run: 'npm test' }, { say: 'Done.' }]);
        const rule = 'toolName = "run_shell_command"\ncommandPrefix = "npm"\ndecision = "deny"\npriority = 1';
        sandbox.write({ '../home/.gemini/policies/own.toml': `[[rule]]\n${rule}\n` });
        assert.deepEqual((await callAgent(sandbox, cli)).denied, ['npm test']);
      });
    }

    if (cli !== 'codex' && cli !== 'opencode') return;
    it('reports a usage limit when it waits for an hour on its own', async () => {
      const sandbox = scenarioProject();
      await agent.connect(sandbox, [{ status: 429, headers: { 'retry-after': '3600' } }]);
      const reply = await callAgent(sandbox, cli, { idleTimeoutSeconds: cli === 'codex' ? 15 : 45 });
      assert.equal(reply.outcome.kind, 'usage-limit');
    });
  });
}
