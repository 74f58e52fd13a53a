import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { runVerifier } from '../../../src/core/checks/run';
import { Sandbox } from '../../support/sandbox';
import { needs } from '../../support/toolchains';
import { until } from '../../support/until';
import { outline } from './readers/read';

const FOR_EVER = `node -e "fs.writeFileSync('started', ''); setInterval(() => {}, 1000)"`;

async function run(box, verifier, options = {}) {
  const inherited = process.env;
  process.env = box.env;
  try {
    const log = path.join(box.dir, 'logs', 'check.log');
    return await runVerifier(typeof verifier === 'string' ? { run: verifier } : verifier, {
      root: box.root,
      log,
      ...options,
    });
  } finally {
    process.env = inherited;
  }
}

describe('runVerifier', () => {
  it('is green at exit 0, with a plain tail and a full log', async () => {
    const box = new Sandbox().write({
      'check.js': "console.log('first', 'x'.repeat(9000), '\\x1b[32mlast\\x1b[0m')",
    });
    const result = await run(box, 'node check.js');
    assert.equal(result.state, 'green');
    assert.equal(result.counts, undefined);
    assert.match(result.tail, /^x+ last\n$/);
    assert.match(fs.readFileSync(result.log, 'utf8'), /^first /);
  });

  it('gives the same tests in two folders', async () => {
    const files = {
      'test/a.test.js': "require('node:test')('adds', () => require('node:assert').equal(2, 5));",
      'test/b.test.js': "require('../missing');",
    };
    const first = await run(new Sandbox('注文 (1)').write(files), 'node --test');
    const second = await run(new Sandbox().write(files), 'node --test');
    assert.equal(first.state, 'red');
    assert.deepEqual(outline(first), [
      'failed adds @ test/a.test.js:1',
      'unloaded test/b.test.js @ test/b.test.js:1',
      '0 passed, 2 failed, 0 skipped',
    ]);
    assert.deepEqual(second.tests, first.tests);
  });

  it('finds a problem in the middle of more output than the log keeps', async () => {
    const box = new Sandbox().write({
      'check.js': `const noise = ('x'.repeat(999) + '\\n').repeat(15000);
        process.stdout.write(noise + 'a.ts(1,1): error TS2304: here\\n' + noise); process.exitCode = 1;`,
    });
    assert.deepEqual(outline(await run(box, 'node check.js')), ['error TS2304 a.ts:1 [tsc]']);
  });

  it('finds the file that a tool names from another folder, and ignores what is no file', async () => {
    const box = new Sandbox().write({
      'web/src/a.ts': '',
      'api/src/a.ts': '',
      'web/check.js': "console.log('src/a.ts:3: too long\\nlocalhost:5432: refused'); process.exitCode = 1;",
    });
    assert.deepEqual(outline(await run(box.commit(), 'cd web && node check.js')), [
      'error web/src/a.ts:3 [output]',
    ]);
  });

  it('asks for English, no colour and no watching', async () => {
    const box = new Sandbox();
    box.env.FORCE_COLOR = '1';
    const { tail } = await run(
      box,
      'node -p "const e = process.env; [e.CI, e.DOTNET_CLI_UI_LANGUAGE, e.FORCE_COLOR].join()"',
    );
    assert.equal(tail.trim(), 'true,en,');
  });

  it('does not pass on that an agent started it', async () => {
    const box = new Sandbox();
    Object.assign(box.env, { CLAUDECODE: '1', CURSOR_AGENT: '1', AI_AGENT: 'claude' });
    const { tail } = await run(box, 'node -p "Object.keys(process.env).join()"');
    assert.match(tail, /NO_COLOR/);
    assert.doesNotMatch(tail, /CLAUDECODE|CURSOR_AGENT|AI_AGENT/);
  });

  describe('with test reports', () => {
    const REPORT = 'shop/build/test-results/test/TEST-cart.xml';
    const xml = (name) => `<testsuite><testcase classname="cart" name="${name}"/></testsuite>`;
    const write = (file) => `fs.writeFileSync('${file}', '${xml('new')}');`;
    const counted = (name) => [`passed cart > ${name}`, '1 passed, 0 failed, 0 skipped'];

    for (const [name, script, expected, args = ''] of [
      ['counts one that it wrote in an ignored folder', write(REPORT), counted('new')],
      ['leaves out one from an earlier run', '', []],
      [
        'counts one that Gradle calls up to date',
        "console.log('> Task :shop:test UP-TO-DATE')",
        counted('old'),
      ],
      ['leaves out that of another Gradle project', "console.log('> Task :api:test UP-TO-DATE')", []],
      ['counts one outside that its command names', write('../out.xml'), counted('new'), '--out=../out.xml'],
      ['leaves out one in another working tree', write('job/junit.xml'), []],
      [
        'leaves out one that was cut short',
        "fs.writeFileSync('junit.xml', '<testsuite><testcase name=')",
        [],
      ],
      [
        'counts no test twice',
        `${write(REPORT)} console.log('1 passed in 0.01s')`,
        ['1 passed, 0 failed, 0 skipped'],
      ],
    ]) {
      it(name, async () => {
        const box = new Sandbox().write({
          '.gitignore': 'build\n',
          [REPORT]: xml('old'),
          'job/.git': '',
          'check.js': `const fs = require('fs'); ${script}`,
        });
        fs.utimesSync(box.path(REPORT), 1e9, 1e9);
        assert.deepEqual(outline(await run(box, `node check.js ${args}`)), expected);
      });
    }
  });

  it('stops at its time limit', async () => {
    assert.equal((await run(new Sandbox(), { run: FOR_EVER, timeoutSeconds: 0.1 })).state, 'timed-out');
  });

  it('is red when cancelled', async () => {
    const [box, cancel] = [new Sandbox(), new AbortController()];
    const running = run(box, FOR_EVER, { signal: cancel.signal });
    await until(() => box.exists('started'));
    cancel.abort();
    assert.equal((await running).state, 'red');
  });

  const files = {
    'package.json': { scripts: { lint: 'no-such-linter src' } },
    'imports.js': "require('./src/cart');",
    'calls.sh': './build/app',
    'a.test.js': "require('node:test')('adds', () => {});",
  };
  for (const [command, state] of [
    ['no-such-program --all', 'missing'],
    ['npm test', 'missing'],
    ['npm run lint', 'missing'],
    ['node checks/cart.js', 'missing'],
    ['node --test test/cart.test.js', 'missing'],
    ['sh check.sh', 'missing'],
    ['node imports.js', 'red'],
    ['sh calls.sh', 'red'],
    ['node --test a.test.js && no-such-program', 'red'],
  ]) {
    it(`${command} is ${state}`, async () => {
      const result = await run(new Sandbox().write(files), command);
      assert.equal(result.state, state, result.tail);
    });
  }

  for (const [output, cause] of [
    ['No test matches the given testcase filter Cart in Shop.dll', 'It finds no test to run.'],
    ['no tests ran in 0.01s', 'It finds no test to run.'],
    ['1 skipped in 0.01s', undefined],
    ['Out of luck', undefined],
  ]) {
    it(`gives "${output}" the cause: ${cause}`, async () => {
      assert.equal((await run(new Sandbox(), `echo ${output}&& exit 1`)).cause, cause);
    });
  }

  describe('with pytest', () => {
    const pytest = needs('pytest');

    it('sees a file that was swapped within the second, names passing tests, and leaves nothing', async () => {
      const box = pytest.addTo(new Sandbox());
      const write = (text) => fs.utimesSync(box.write({ 'cart.py': text }).path('cart.py'), 1e9, 1e9);
      box.write({
        '.gitignore': '',
        'test_cart.py': 'import cart\ndef test_total(): assert cart.total == 5\n',
      });
      write('total = 5\n');
      box.commit();
      assert.deepEqual(outline(await run(box, 'pytest')), [
        'passed test_cart.py::test_total',
        '1 passed, 0 failed, 0 skipped',
      ]);
      assert.equal(box.git('status', '--porcelain'), '');

      // An agent's own run of the tests leaves a .pyc behind.
      await run(box, 'python -m compileall cart.py');
      assert.match((await run(box, 'python -v -c "import cart" 2>&1 | grep cart')).tail, /\.pyc matches /);
      write('total = 2\n');
      assert.equal((await run(box, 'pytest')).state, 'red');
      assert.equal((await run(box, 'pytest test_order.py')).state, 'missing');
    });
  });
});
