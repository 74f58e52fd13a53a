import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { startBrowser } from '../../../../src/core/checks/page/browser';
import { visit } from '../../../../src/core/checks/page/visit';
import { awakeMs } from '../../../../src/core/process/clock';
import { freePort, giveBrowser, listen } from '../../../support/page';
import { describePosix } from '../../../support/posix';
import { Sandbox } from '../../../support/sandbox';
import { needs } from '../../../support/toolchains';

const script = (code) => `<script>${code}</script>`;
const late = (code) => script(`setTimeout(() => { ${code} }, 1200)`);

/** A title, the page, the texts that it is asked for, and its problems. `OTHER` is a second origin, which is down. */
const CASES = [
  ['opens a black page', '<body style="background:#000">', [], []],
  [
    'opens a page that slowly turns black',
    '<body style="transition:background 999s">' +
      script('setTimeout(() => document.body.style.background = "#000", 100)'),
    [],
    [],
  ],
  ['finds texts across tags, spaces and widths', '<p>注文 <b>一</b>覧\n&nbsp;１２</p>', ['注文 一覧 12'], []],
  [
    'finds what CSS made upper case',
    '<h1 style="text-transform:uppercase">Orders</h1>',
    ['Orders', 'ORDERS'],
    [],
  ],
  [
    'looks into shadow trees, fields and frames',
    '<div><template shadowrootmode="open">In <slot></slot></template>shadow</div><input value="Typed"><iframe srcdoc="Framed"></iframe>',
    ['In shadow', 'Typed', 'Framed'],
    [],
  ],
  [
    'takes no hidden text, source or other case for shown',
    '<p hidden>a1</p><p style="visibility:hidden">b1</p><!-- c1 --><script>"d1"</script><details>e1</details><input type="hidden" value="f1">G1',
    ['a1', 'b1', 'c1', 'd1', 'e1', 'f1', 'g1'],
    ['a1', 'b1', 'c1', 'd1', 'e1', 'f1', 'g1'],
  ],
  ['waits for a text that a timer brings', late('document.body.append("Late")'), ['Late'], []],
  ['is not held up by a dialog or a stream', script('alert(1); new EventSource("/hang")') + 'Hi', ['Hi'], []],
  ['takes a page that polls as it stands', script('setInterval(() => fetch("/ok"), 100)') + 'Hi', ['Hi'], []],
  ['is not held up by a frame that does not load', '<iframe src="/hang"></iframe>Hi', ['Hi'], []],
  ['notes an uncaught error', script('null.total'), [], ['TypeError']],
  [
    'notes a rejection, and a thrown string',
    script('Promise.reject(new RangeError("a")); throw "b"'),
    [],
    ['Error', 'RangeError'],
  ],
  [
    'notes its own failed requests',
    '<img src="/404">' + script('fetch("/500"); fetch("/cut").catch(() => {})'),
    [],
    ['ERR_EMPTY_RESPONSE', 'HTTP 404', 'HTTP 500'],
  ],
  [
    "forgives another origin's failures, a cancelled request and a logged error",
    '<img src="OTHER/logo.png">' +
      script('fetch("/hang", { signal: AbortSignal.timeout(50) }).catch(() => {}); console.error("x")'),
    [],
    [],
  ],
  [
    'forgets what failed before the page reloaded itself',
    script(
      'if (!sessionStorage.again) fetch("/504").then(() => { sessionStorage.again = 1; location.reload() }); else document.write("Hi")',
    ),
    ['Hi'],
    [],
  ],
];

describePosix('visit', () => {
  const chromium = needs('chromium');
  let box, browser, server, origin, other;
  const [visits, over] = [new Map(), new AbortController()];

  async function open(address, shows = [], giveUp = new AbortController().signal) {
    const screenshot = path.join(box.dir, `${encodeURIComponent(address)}.png`);
    const request = { page: origin + address, shows, screenshot, deadline: awakeMs() + 100_000, giveUp };
    return visit(await browser.newTab(), request);
  }
  const problemsOf = ({ tests, diagnostics }) => {
    const missing = tests.filter(({ status }) => status === 'failed').map(({ name }) => name.split('"')[1]);
    return [...missing, ...diagnostics.map(({ code }) => code)].sort();
  };

  before(async () => {
    box = giveBrowser(new Sandbox(), chromium);
    other = `http://127.0.0.1:${await freePort()}`;
    server = http.createServer((request, response) => {
      const name = request.url.slice(1);
      const html =
        name === 'reloading' ? script('location.reload()') : CASES[/^case-(\d+)/.exec(name)?.[1]]?.[1];
      const headers = { 'content-type': 'text/html; charset=utf-8' };
      if (name === 'cut') request.socket.destroy();
      else if (html)
        response.writeHead(200, headers).end(`<!doctype html><body>${html.replace('OTHER', other)}`);
      else if (name !== 'hang') response.writeHead(name === 'ok' ? 200 : Number(name) || 404).end();
    });
    origin = `http://127.0.0.1:${await listen(server)}`;
    browser = startBrowser(path.join(box.bin, 'chromium'), box.home, {
      timeoutMs: Infinity,
      signal: over.signal,
    });
    // Most of each is waiting, so they wait together.
    for (const [index, [title, , shows]] of CASES.entries()) visits.set(title, open(`/case-${index}`, shows));
    visits.set('reloading', open('/reloading'));
  });

  after(async () => {
    over.abort();
    await browser?.ended;
    server?.closeAllConnections();
    server?.close();
  });

  for (const [title, , , problems] of CASES) {
    it(title, async () => {
      const seen = await visits.get(title);
      assert.deepEqual([seen.state, problemsOf(seen)], [problems.length > 0 ? 'red' : 'green', problems]);
      assert.equal(fs.readFileSync(seen.screenshot).toString('latin1', 1, 4), 'PNG');
    });
  }

  it('takes its picture as transitions will end', async () => {
    const [still, turning] = await Promise.all(CASES.slice(0, 2).map(([title]) => visits.get(title)));
    assert.ok(fs.readFileSync(turning.screenshot).equals(fs.readFileSync(still.screenshot)));
  });

  it('says that a page which reloads for ever never settles', async () => {
    assert.match((await visits.get('reloading')).cause, /never settled/);
  });

  it('reads a page that is not there as a failed request', async () => {
    assert.deepEqual(problemsOf(await open('/orders', ['Orders'])), ['HTTP 404', 'Orders']);
  });

  it('tells a server that accepts and never answers', async () => {
    const asked = new AbortController();
    server.on('request', ({ url }) => url === '/hang' && asked.abort());
    assert.match((await open('/hang', [], asked.signal)).cause, /did not answer/);
  });
});
