import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { runVerifier } from '../../../../src/core/checks/run';
import { endTagged } from '../../../../src/core/process/tree/leftovers';
import { afterThisTest } from '../../../support/hooks';
import { freePort, giveBrowser, listen, pageOn, SERVE_JS } from '../../../support/page';
import { describePosix } from '../../../support/posix';
import { Sandbox } from '../../../support/sandbox';
import { needs } from '../../../support/toolchains';
import { until } from '../../../support/until';
import { isolate } from '../../setup/isolate';

const IDLE = `node -e "fs.writeFileSync('started', ''); setInterval(() => {}, 1000)"`;

describePosix('a page verifier', () => {
  const chromium = needs('chromium');
  let box, port;

  beforeEach(async () => {
    box = giveBrowser(new Sandbox(), chromium).write({ 'serve.js': SERVE_JS, 'index.html': 'Orders' });
    fs.mkdirSync((box.env.TMPDIR = path.join(box.dir, 'tmp')));
    isolate(box);
    port = await freePort();
  });

  /** No run may leave a process behind. */
  async function run(rest, { name = 'check', ...options } = {}) {
    const [log, tag] = [path.join(box.dir, 'logs', `${name}.log`), box.dir + name];
    const result = await runVerifier(pageOn(port, rest), { root: box.root, log, tag, ...options });
    assert.equal(await endTagged(tag), 0);
    return result;
  }

  afterEach(() => {
    assert.deepEqual(fs.readdirSync(box.env.TMPDIR), []);
    for (const kept of ['.config', '.cache/profile'])
      assert.equal(fs.existsSync(path.join(box.home, kept)), false);
  });

  async function stranger() {
    const server = http.createServer((_request, response) => response.end('Orders'));
    await listen(server, port);
    afterThisTest(() => server.close());
    return server;
  }

  it('takes turns on one port, and keeps each screenshot beside its log', async () => {
    box.write({ 'broken/serve.js': SERVE_JS, 'broken/index.html': 'Orders<script>total()</script>' });
    const [green, red] = await Promise.all([
      run({ shows: ['Orders'] }),
      run({ shows: ['Orders'] }, { name: 'other', root: box.path('broken') }),
    ]);
    assert.deepEqual([green.state, green.tests[0].status, red.state], ['green', 'passed', 'red'], green.tail);
    assert.match(red.diagnostics[0].message, /total is not defined at .*http:\/\/localhost:\d+\/:1/);
    assert.deepEqual(fs.readdirSync(path.dirname(red.log)), [
      'check.log',
      'check.png',
      'other.log',
      'other.png',
    ]);
    assert.ok(fs.readFileSync(red.log, 'utf8').includes(`Screenshot: ${red.screenshot}`));
  });

  it("does not start its server while a stranger's has the port, and leaves that one alone", async () => {
    const server = await stranger();
    const { state, cause } = await run({ serve: IDLE, shows: ['Orders'] });
    assert.deepEqual([state, box.exists('started'), server.listening], ['missing', false, true]);
    assert.match(cause, new RegExp(`Another program is using port ${port}`));
  });

  it('does not believe a stranger that takes the port while its server starts', async () => {
    const running = run({ serve: IDLE, shows: ['Orders'] });
    await until(() => box.exists('started'));
    await stranger();
    assert.match((await running).cause, /Another program is using port/);
  });

  for (const [serve, timeoutSeconds, state, cause] of [
    [IDLE, 0.3, 'timed-out', /did not answer at http:\/\/localhost/],
    ['echo no database; exit 3', 100, 'red', /ended with exit code 3\. no database/],
    ['no-such-server', 100, 'missing', /no-such-server: .*not found/],
  ]) {
    it(`is ${state} with the server "${serve}"`, async () => {
      const result = await run({ serve, timeoutSeconds });
      assert.equal(result.state, state);
      assert.match(result.cause, cause);
    });
  }

  it('ends a page whose script never does when it is cancelled', async () => {
    box.write({
      'index.html': '<script>navigator.sendBeacon("/spinning"); for (;;);</script>',
      'serve.js': SERVE_JS.replace('=> {', '=> { require("node:fs").appendFileSync("asked", url);'),
    });
    const cancel = new AbortController();
    const running = run({}, { signal: cancel.signal });
    await until(() => box.exists('asked'));
    cancel.abort();
    assert.equal((await running).state, 'red');
  });

  it('could not start without a browser, or with one that fails', async () => {
    fs.writeFileSync(path.join(box.bin, 'chromium'), '#!/bin/sh\necho libnss3.so is missing; exit 127');
    assert.match((await run({ serve: IDLE })).cause, /browser ended by itself: libnss3/);
    process.env.CHROME_PATH = path.join(box.dir, 'nowhere');
    const { state, cause } = await run({});
    assert.equal(state, 'missing');
    assert.match(cause, /CHROME_PATH names none.*Install Chrome/);
  });
});
