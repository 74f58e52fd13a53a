import assert from 'node:assert/strict';
import { loadConfig } from '../../../src/core/config/load';
import { init, proposeSetup } from '../../../src/core/setup/init';
import { Sandbox } from '../../support/sandbox';
import { isolate, standInForCodex } from './isolate';

describe('init', () => {
  let box;
  beforeEach(() => (box = isolate(new Sandbox())));

  it('proposes the agents and the checks that it finds', async () => {
    const none = { agents: [], verifiers: [], setup: undefined, sandbox: undefined };
    assert.deepEqual(await proposeSetup(box.root), none);
    standInForCodex(box, { loggedIn: true }).write({ 'package.json': { scripts: { test: 'node --test' } } });
    assert.deepEqual(await proposeSetup(box.root), {
      ...none,
      agents: ['codex'],
      verifiers: [{ run: 'npm test' }],
    });
  });

  it('sets setup from the lock file', async () => {
    box.write({ 'package.json': {}, 'package-lock.json': {} });
    init(box.root, await proposeSetup(box.root));
    assert.equal(loadConfig(box.root).setup, 'npm ci');
  });

  it('writes the three files', async () => {
    const written = ['.ralph/config.json', '.ralph/progress.md', 'AGENTS.md'];
    assert.deepEqual(init(box.root, { verifiers: [{ run: 'npm test' }] }), { written, kept: [] });
    assert.match(box.read('.ralph/progress.md'), /^## Guardrails$/m);
    assert.match(box.read('AGENTS.md'), /^npm test$/m);
  });

  const some = [{ run: 'a "b\\c" // 日本語\nd' }, { run: 'e', when: 'final' }, { absent: 'TODO' }];
  for (const agent of ['codex', undefined]) {
    for (const verifiers of [some, []]) {
      it(`writes a config for ${agent ?? 'no agent'} and ${verifiers.length} verifiers that reads back`, async () => {
        init(box.root, { agent, verifiers });
        const config = loadConfig(box.root);
        assert.deepEqual([config.agent, config.verifiers], [agent, verifiers.length ? verifiers : undefined]);

        box.write({ '.ralph/config.json': box.read('.ralph/config.json').replace(/^ *\/\/ (?=")/gm, '') });
        assert.deepEqual(loadConfig(box.root).protect, ['migrations/**']);
      });
    }
  }

  it("keeps every file that is there, under another tool's name too", async () => {
    const files = { '.ralph/config.json': '{ broken', 'progress.txt': 'mine', 'agents.md': '' };
    box.write({ ...files, 'prd.json': [{ title: 'A' }] });
    assert.deepEqual(init(box.root, { verifiers: [] }), { written: [], kept: Object.keys(files) });
    for (const [file, text] of Object.entries(files)) assert.equal(box.read(file), text);
  });
});
