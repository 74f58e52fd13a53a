import fs from 'node:fs';
import path from 'node:path';
import { nodeTest, scriptAgent } from '../../support/cli';
import { Sandbox } from '../../support/sandbox';

const TITLES = [
  ['Add up the cart', 'カートの合計を計算する'],
  ['Round a discount', '割引を丸める'],
  ['Add sales tax', '消費税を加える'],
  ['Say that it is empty', '空のカートを案内する'],
  ['Offer free shipping', '送料を無料にする'],
  ['Print a receipt', 'レシートを出力する'],
  ['Show the shipping cost', '送料を表示する'],
];

const COMPLETE = '<promise>COMPLETE</promise>';
const discount = (body) => `exports.discount = (cents, percent) => {\n  return ${body};\n};\n`;
const check = (name, call, value) =>
  nodeTest(name, `assert.equal(require('../${name}').${name}(${call}), ${value})`);

/** A project whose run meets every state. Its last story waits until the file `../go` exists. */
export function shopProject(editorSandbox, japanese) {
  const project = new Sandbox('shop');
  const { command } = scriptAgent(project, {
    'cart-01': [
      {
        write: { 'total.js': 'exports.total = (prices) => prices.reduce((a, b) => a + b, 0);\n' },
        say: `The total is the sum of the prices. An empty cart costs 0.\n${COMPLETE}`,
      },
    ],
    'cart-02': [
      { write: { 'discount.js': discount('cents * (1 - percent / 100)') } },
      { write: { 'discount.js': discount('Math.round(cents * (1 - percent / 100))') } },
    ],
    'cart-03': [
      {
        write: {
          'tax.js': 'exports.tax = (cents) => cents / 10;\n',
          'test/tax.test.js': check('tax', 500, 50),
        },
      },
    ],
    'cart-04': [{ write: { 'empty.html': '<p>Your cart is empty.</p>\n' } }],
    'cart-05': [
      {
        write: { 'shipping.js': 'exports.FREE_FROM = undefined;\n' },
        say: '<blocked>From what total is shipping free? The story does not say.</blocked>',
      },
    ],
    'cart-06': [
      {
        write: {
          'receipt.js': 'exports.receipt = (cents) => `$${cents / 100}`;\n',
          'test/receipt.test.js': check('receipt', 250, "'$2.5'"),
        },
        say: `Writing receipt.js and its test.\n${COMPLETE}`,
      },
    ],
  });
  // Under a short name, so that the pictures hold no path.
  const script = `#!/bin/sh\n${command.join(' ')}\ntest $RALPH_STORY_ID = cart-06 || exit 0\ntouch ../waiting\nuntil test -f ../go; do sleep 0.2; done\n`;
  fs.writeFileSync(path.join(editorSandbox.bin, 'scripted-agent'), script, { mode: 0o755 });
  const own = {
    'cart-01': { verify: 'node spec/total.js' },
    'cart-02': { verify: 'node spec/discount.js' },
    'cart-04': {
      acceptanceCriteria: japanese
        ? ['空のカートに案内文が表示される', '購入ボタンは表示されない']
        : ['An empty cart shows a message', 'It has no checkout button'],
    },
    'cart-07': { dependsOn: ['cart-05'] },
  };
  const stories = TITLES.map((titles, index) => {
    const id = `cart-0${index + 1}`;
    return { id, title: titles[japanese ? 1 : 0], ...own[id], priority: index + 1, passes: false };
  });
  return project
    .write({
      'total.js': 'exports.total = () => 0;\n',
      'discount.js': discount('cents'),
      'spec/total.js': check('total', '[1, 2]', 3),
      'spec/discount.js': check('discount', '999, 15', 849),
      'test/total.test.js': check('total', '[]', 0),
      '.ralph/config.json': { agent: { command: ['scripted-agent'] }, verifiers: ['node --test'] },
      '.ralph/prd.json': stories,
    })
    .commit();
}
