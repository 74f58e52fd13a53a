const assert = require('node:assert/strict');
const { test } = require('node:test');
const { page } = require('../page');

test('has a heading', () => {
  assert.match(page([]), /<h1>Tea shop<\/h1>/);
});
