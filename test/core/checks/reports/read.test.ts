import assert from 'node:assert/strict';
import path from 'node:path';
import { conclude } from '../../../../src/core/checks/output/conclude';
import { Findings } from '../../../../src/core/checks/output/findings';
import { Paths } from '../../../../src/core/checks/output/paths';
import { readReport } from '../../../../src/core/checks/reports/read';
import { Sandbox } from '../../../support/sandbox';
import { outline } from '../readers/read';

function read(file) {
  const found = new Findings(new Paths('/project'));
  readReport(file, found);
  return conclude(found, false, (each) => each);
}

const readText = (content) => read(new Sandbox().write({ 'report.xml': content }).path('report.xml'));

describe('readReport', () => {
  for (const [name, expected] of Object.entries({
    'gradle.xml': [
      'skipped shop.CartTest > rounds',
      'passed shop.CartTest > empty',
      'failed shop.CartTest > adds @ shop/CartTest.java:5',
      'not-run shop.CartTest > newClass @ shop/CartTest.java:6',
      '1 passed, 2 failed, 1 skipped',
    ],
    'bun.xml': [
      'passed test/cart.test.js > cart > empty',
      'skipped test/cart.test.js > cart > rounds',
      'skipped test/cart.test.js > cart > taxes',
      'failed test/cart.test.js > cart > adds',
      'failed test/cart.test.js > cart > throws',
      'not-run test/cart.test.js > cart > new function @ test/cart.test.js:7',
      'not-run test/cart.test.js > cart > new module',
      'unloaded test/order.test.js > (unhandled error)',
      '1 passed, 5 failed, 2 skipped',
    ],
    'vstest.trx': [
      'skipped Shop.CartTests.Rounds',
      'passed Shop.CartTests.Empty',
      'not-run Shop.CartTests.NewType @ CartTests.cs:5',
      'failed Shop.CartTests.Adds @ CartTests.cs:4',
      '1 passed, 2 failed, 1 skipped',
    ],
  })) {
    it(`reads ${name}`, () =>
      assert.deepEqual(outline(read(path.join(__dirname, 'fixtures', name))), expected));
  }

  it("tells which of pytest's failures ran", () => {
    const { tests } = read(path.join(__dirname, 'fixtures', 'pytest.xml'));
    const names = (key) => tests.filter((test) => test[key]).map(({ name }) => name.split(' > ').at(-1));
    assert.deepEqual([names('unloaded'), names('ran')], [['tests.test_order'], ['test_adds', 'test_rows']]);
  });

  const report =
    '<testsuites><testcase name="合計"><failure>\x1b[31m2 &lt; 5</failure></testcase></testsuites>';
  for (const [name, content] of [
    ['UTF-8', report],
    ['UTF-16', Buffer.from(`\uFEFF<?xml version="1.0" encoding="utf-16"?>${report}`, 'utf16le')],
  ]) {
    it(`reads ${name}, with a colour code that XML forbids`, () => {
      const { tests } = readText(content);
      assert.deepEqual(tests, [{ name: '合計', status: 'failed', message: '2 < 5', ran: true }]);
    });
  }

  it("takes a runner's settings for no report", () =>
    assert.deepEqual(outline(readText('<phpunit><testsuites><testsuite/></testsuites></phpunit>')), []));
});
