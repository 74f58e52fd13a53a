// What the editor loads into its extension host: mocha, on the suites beside this file.
require('tsx/cjs');
const fs = require('node:fs');
const path = require('node:path');

const { mochaHooks } = require('../../support/hooks');

exports.run = async () => {
  const { default: Mocha } = await import('mocha');
  const results = {};
  const mocha = new Mocha({ timeout: 120_000, rootHooks: mochaHooks, grep: process.env.RALPH_TEST_GREP });
  for (const name of fs.readdirSync(__dirname)) {
    if (name.endsWith('.suite.ts')) mocha.addFile(path.join(__dirname, name));
  }
  await new Promise((resolve) =>
    mocha
      .run(resolve)
      .on('pass', ({ title }) => (results[title] = 'passed'))
      .on('fail', ({ title }, error) => (results[title] = error.stack)),
  );
  fs.writeFileSync(process.env.RALPH_TEST_RESULTS, JSON.stringify(results));
};
