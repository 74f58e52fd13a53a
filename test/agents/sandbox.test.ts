import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { ralph, status } from '../support/cli';
import { needsAgent } from '../support/model/connect';
import { REAL_CLIS } from '../support/model/scenarios';
import { twoStories } from '../support/model/two-stories';
import { needs } from '../support/toolchains';

for (const name of REAL_CLIS) {
  describe(`the real ${name} in the sandbox`, function () {
    this.timeout(300_000);
    const [cli, bwrap] = [needsAgent(name), needs('bwrap')];

    it('finishes a story, and is told that it cannot write outside', async () => {
      const project = bwrap.addTo(twoStories(name));
      const outside = path.join(project.home, 'outside.txt');
      await cli.connect(project, [
        { write: project.path('subtract.js'), content: 'module.exports = (a, b) => a - b;\n' },
        { run: `node checks/subtract.js && touch ${outside}` },
        { say: '<promise>COMPLETE</promise>' },
      ]);
      const { code, output } = await ralph(project, ['run', '--sandbox', '--story', 'subtract']);
      assert.equal(code, 0, output);
      assert.deepEqual([status(project).plan.stories[0].evidence, fs.existsSync(outside)], ['proven', false]);
      assert.deepEqual(output.match(/(?<=To allow it, add )\S+/g), ['"~/outside.txt"'], output);
    });
  });
}
