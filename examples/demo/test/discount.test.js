const assert = require('node:assert/strict');
const { test } = require('node:test');
const { discount } = require('../cart');

test('a discount is a percentage', () => {
  assert.equal(discount(2000, 10), 1800);
});

test('a discount gives whole cents', () => {
  assert.equal(discount(999, 15), 849);
});
