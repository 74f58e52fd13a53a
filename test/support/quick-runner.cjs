// Runs the node:test files of `test/` in this one process. `node --test` starts one more for each file.
const fs = require('node:fs');
const path = require('node:path');

const names = fs.existsSync('test') ? fs.readdirSync('test') : [];
for (const name of names.filter((each) => each.endsWith('.js'))) require(path.resolve('test', name));
