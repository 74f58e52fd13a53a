import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { cliBundles } from '../../src/core/setup/chat/runtime';
import { loadConfig } from '../../src/core/config/load';
import { agentCalls, builtCli, nodeProject, ralph, status } from '../support/cli';
import { freePort, giveBrowser, pageOn, SERVE_JS } from '../support/page';
import { describePosix } from '../support/posix';
import { Sandbox } from '../support/sandbox';
import { needs } from '../support/toolchains';

describePosix('a story with a page verifier', () => {
  const chromium = needs('chromium');

  it('is proven once the page is right, and the agent is told what the browser saw', async () => {
    const verify = pageOn(await freePort(), { shows: ['注文'] });
    const project = nodeProject({
      stories: [{ id: 'orders', verify }],
      files: { 'serve.js': SERVE_JS },
      config: { verifiers: ['true'] },
      turns: [
        { write: { 'index.html': '注文<script>total()</script>' } },
        { write: { 'index.html': '注文' } },
      ],
    });
    const { code, output } = await ralph(giveBrowser(project, chromium), ['run']);
    assert.equal(code, 0, output);
    const [{ evidence, facts, attempts }] = status(project).plan.stories;
    const { screenshotBefore, screenshot } = attempts[1].checks.at(-1);
    assert.equal(evidence, 'proven');
    assert.ok(facts.includes(`${verify.page} now shows text that it lacked.`), facts.join());
    assert.notDeepEqual(fs.readFileSync(screenshotBefore), fs.readFileSync(screenshot));

    const [first, second] = agentCalls(project).map(({ prompt }) => prompt);
    assert.match(first, /does not show "注文"/);
    assert.match(second, /total is not defined/);
    assert.ok(fs.existsSync(/Screenshot: (.*)/.exec(second)[1]));
  });

  it('has its driver among the files that are copied for hooks and CI, and in no other', () => {
    const dist = path.dirname(builtCli());
    const holders = cliBundles(dist).filter((name) =>
      fs.readFileSync(path.join(dist, name)).includes('Page.navigate'),
    );
    assert.deepEqual(holders, ['cli-browser.js']);
  });
});

describePosix('with no browser installed', () => {
  const CHROME_PATH = '/nowhere/chrome';

  it('a loop is refused with the remedy, and the doctor says so', async () => {
    const project = nodeProject({ stories: [{ id: 'orders', verify: pageOn(3000) }] });
    for (const command of ['run', 'doctor']) {
      const { code, output } = await ralph(project, [command], { env: { CHROME_PATH } });
      assert.equal(code, 2, output);
      assert.match(output, /Install Chrome, Edge or Chromium/);
    }
    assert.deepEqual(agentCalls(project), []);
  });

  it('init shows the verifier that it would have written', async () => {
    const verifiersWith = async (browser) => {
      const box = new Sandbox().write({ 'package.json': { scripts: { dev: 'vite', test: 'vitest run' } } });
      const { output } = await ralph(box, ['init'], { env: { CHROME_PATH: browser } });
      assert.match(output, /localhost:5173/);
      return loadConfig(box.root).verifiers;
    };
    assert.deepEqual(await verifiersWith(CHROME_PATH), [{ run: 'npm test' }]);
    assert.deepEqual((await verifiersWith(process.execPath))[1], {
      page: 'http://localhost:5173/',
      serve: 'npm run dev',
    });
  });
});
