// This is a script, not a model. It plays every role of an agent, and its plan forgets a part of the goal.
const fs = require('node:fs');

const read = (file) => fs.readFileSync(file, 'utf8');
const edit = (before, after) =>
  fs.writeFileSync(
    'page.js',
    read('page.js').replace(before, () => after),
  );

const writeTest = (name, body) =>
  fs.writeFileSync(
    `test/${name}.test.js`,
    `const assert = require('node:assert/strict');\nconst { test } = require('node:test');\n${body}`,
  );

const PLAN = [
  {
    id: 'tea-1',
    title: 'List the teas',
    verify: { ...JSON.parse(read('.ralph/config.json')).verifiers[1], shows: ['Sencha', 'Gyokuro'] },
  },
  {
    id: 'tea-2',
    title: 'Show the prices',
    acceptanceCriteria: ['withTax(1200) from ./price gives 1296', 'The page shows each price with tax'],
    dependsOn: ['tea-1'],
  },
];

const PRICE_TESTS = `const { page } = require('../page');
const { withTax } = require('../price');

test('adds the tax', () => assert.equal(withTax(1200), 1296));
test('shows the price', () => assert.match(page([{ name: 'Bancha', price: 500, stock: 1 }]), /¥540/));
`;

const STOCK_TESTS = `const { page } = require('../page');

const pageWith = (stock) => page([{ name: 'Bancha', price: 500, stock }]);

test('marks a tea with no stock', () => assert.match(pageWith(0), /Sold out/));
test('does not mark the last one', () => assert.doesNotMatch(pageWith(1), /Sold out/));
`;

const TESTS = {
  'tea-2': () => writeTest('price', PRICE_TESTS),
  'tea-3': () => writeTest('stock', STOCK_TESTS),
};

const WORK = {
  'tea-1': () =>
    edit(
      /function shelf[^}]*}/,
      "function shelf(teas) {\n  const rows = teas.map((tea) => `<li>${tea.name}</li>`);\n  return `<ul>${rows.join('')}</ul>`;\n}",
    ),
  'tea-2': () => {
    fs.writeFileSync('price.js', 'exports.withTax = (yen) => Math.round(yen * 1.08);\n');
    edit(/^/, "const { withTax } = require('./price');\n\n");
    edit('</li>', '<b>¥${withTax(tea.price)}</b></li>');
  },
  'tea-3': () => edit('<b>', "${tea.stock === 0 ? '<em>Sold out</em>' : ''}<b>"),
};

function play(steps, ending) {
  const step = steps[process.env.RALPH_STORY_ID];
  if (!step) return '<blocked>I am a script, and know only the three sample stories.</blocked>';
  step();
  return ending;
}

const ROLES = {
  plan: () => JSON.stringify(PLAN),
  tests: () => play(TESTS, '(scripted) I wrote a test for each criterion.'),
  work: () => play(WORK, '(scripted) I changed page.js.\n<promise>COMPLETE</promise>'),
  goal: () =>
    read('page.js').includes('Sold out')
      ? '(scripted) The page does all that the goal asks.'
      : '<gap>Mark what is sold out\nThe page says "Sold out" beside a tea whose stock is 0.</gap>',
};

process.stdin.resume().on('end', () => console.log(ROLES[process.env.RALPH_ROLE]()));
