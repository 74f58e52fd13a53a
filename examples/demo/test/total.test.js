const assert = require('node:assert/strict');
const { test } = require('node:test');
const { total } = require('../cart');

test('an empty cart costs nothing', () => {
  assert.equal(total([]), 0);
});

test('the total counts quantities', () => {
  assert.equal(total([{ price: 250, quantity: 3 }]), 750);
});
