import assert from 'node:assert/strict';
import fs from 'node:fs';
import { generatedFiles } from '../../../scripts/schemas';

describe('the schemas', () => {
  it('are what the JSON schema files and the reference list say', async () => {
    for (const [file, text] of await generatedFiles()) {
      assert.equal(fs.readFileSync(file, 'utf8'), text, `${file} is stale: run "npx tsx scripts/schemas.ts"`);
    }
  });
});
