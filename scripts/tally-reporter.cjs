// Mocha's usual report, and a tally in a file for scripts/test.ts.
const fs = require('node:fs');
const { reporters } = require('mocha');

module.exports = class TallyReporter extends reporters.Spec {
  constructor(runner, options) {
    super(runner, options);
    const skipped = [];
    runner.on('pending', (test) => skipped.push(test.fullTitle()));
    runner.once('end', () => {
      const { passes: passed, failures: failed } = runner.stats;
      fs.writeFileSync(process.env.RALPH_TEST_TALLY, JSON.stringify({ passed, failed, skipped }));
    });
  }
};
