import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { changed, closed } from '../faults/project';
import { exits } from '../support/cli';
import { describePosix } from '../support/posix';
import {
  asUser,
  BLOCKED,
  DO_IT,
  fileAt,
  isKept,
  land,
  landed,
  NOTE_PROMPT,
  once,
  projectFor,
  prompts,
  ways,
} from './ways';

const IGNORES = { '.gitignore': 'lib/\ndist/\n*.log\n' };
const HIDDEN = `mkdir -p src/lib; echo 'export {};' > src/lib/add.js; ${DO_IT}`;

describePosix('source that an ignore rule hides', () => {
  for (const way of ways('--jobs', 'ci land', 'approve')) {
    it(`is named in the terminal and the report, and is not deleted: ${way}`, async () => {
      const sandbox = projectFor(way, { files: IGNORES, agent: HIDDEN });
      const { output } = await land(sandbox, way);
      assert.match(output, /src\/lib/);
      assert.match(await exits(0, sandbox, 'report'), /src\/lib/);
      const anywhere = fs
        .readdirSync(sandbox.dir, { recursive: true })
        .some((file) => file.endsWith('lib/add.js'));
      assert.ok(anywhere || isKept(sandbox, 'export {};'));
    });
  }

  it('is not confused with build output, logs, or what was there before', async () => {
    const sandbox = projectFor('run', {
      files: { ...IGNORES, 'src/lib/old.js': '' },
      agent: `mkdir dist; touch dist/main.js debug.log; ${DO_IT}`,
    });
    assert.doesNotMatch((await landed(sandbox, 'run')).output, /dist|debug\.log|src\/lib/);
  });
});

function withSubmodule(way, agent) {
  const sandbox = projectFor(way, { agent });
  asUser(
    sandbox,
    `git config --global protocol.file.allow always
     git init -q ../common; (cd ../common; echo one > one.txt; git add -A; git commit -qm One)
     git submodule add -q "$PWD/../common" vendor/common; git commit -qm Submodule`,
  );
  return sandbox;
}

describePosix('work in a submodule', () => {
  const EDIT = 'echo idea > vendor/common/one.txt';

  for (const [what, agent] of [
    ['that the agent commits there', `${EDIT}; git -C vendor/common commit -qam Idea; ${DO_IT}`],
    ['of a story that is parked', `${EDIT}; ${DO_IT}; ${BLOCKED}`],
  ]) {
    it(`${what} is named, and stays`, async () => {
      const sandbox = withSubmodule('run', agent);
      assert.match((await land(sandbox, 'run')).output, /vendor\/common/);
      assert.match(await exits(0, sandbox, 'report'), /vendor\/common/);
      assert.equal(sandbox.read('vendor/common/one.txt'), 'idea\n');
    });
  }

  it('counts as work', async () => {
    const sandbox = withSubmodule('run', EDIT);
    const { output } = await land(sandbox, 'run');
    assert.match(output, /vendor\/common/);
    assert.doesNotMatch(output, /changed nothing/);
  });

  it("is not named when it is the user's own", async () => {
    const sandbox = withSubmodule('run', DO_IT).write({ 'vendor/common/one.txt': 'mine\n' });
    const { output } = await landed(sandbox, 'run');
    assert.doesNotMatch(output.slice(output.indexOf('Iteration')), /vendor\/common/);
  });

  it('is kept by --jobs, or --jobs does not start', async () => {
    const sandbox = withSubmodule(
      '--jobs',
      `${NOTE_PROMPT}; git submodule update -q --init; ${EDIT}; ${DO_IT}`,
    );
    const { code, output } = await land(sandbox, '--jobs');
    if (prompts(sandbox).length === 0)
      return assert.deepEqual([code, /submodule/.test(output)], [2, true], output);
    const copies = fs
      .readdirSync(sandbox.dir, { recursive: true })
      .filter((file) => file.endsWith('common/one.txt'));
    assert.ok(
      copies.some((file) => fs.readFileSync(path.join(sandbox.dir, file), 'utf8') === 'idea\n'),
      output,
    );
  });
});

describePosix('a repository that a scaffolder makes', () => {
  const scaffold = (then) => `mkdir web; echo app > web/app.js; (cd web; git init -q; ${then}); ${DO_IT}`;

  for (const way of ways('ci land')) {
    it(`is committed as plain files: ${way}`, async () => {
      const sandbox = projectFor(way, { agent: scaffold('git add -A; git commit -qm Scaffold') });
      assert.equal(fileAt(sandbox, (await landed(sandbox, way)).tip, 'web/app.js'), 'app');
    });
  }

  for (const [what, agent] of [
    ['has no commit yet', scaffold('true')],
    [
      'the agent has committed as a link',
      `${scaffold('git add -A; git commit -qm One')}; git add -A; git commit -qm Mine`,
    ],
  ]) {
    it(`is committed as plain files when it ${what}`, async () => {
      const sandbox = projectFor('run', { agent });
      await landed(sandbox, 'run');
      assert.deepEqual(
        [changed(sandbox), sandbox.git('status', '--porcelain')],
        [['a.txt', 'web/app.js'], ''],
      );
    });
  }

  it("is not confused with the user's own, whose changes are named and stay", async () => {
    const sandbox = projectFor('run', { agent: `echo idea > tools/one.txt; ${DO_IT}` });
    asUser(sandbox, 'git init -q tools; cd tools; echo one > one.txt; git add -A; git commit -qm One');
    const { output } = await landed(sandbox, 'run');
    assert.match(output.slice(output.indexOf('Iteration')), /tools/);
    assert.deepEqual(
      [changed(sandbox), sandbox.git('-C', 'tools', 'status', '--porcelain')],
      [['a.txt'], ' M one.txt'],
    );
  });
});

describePosix('junk', () => {
  const install = (folder) => `mkdir -p ${folder}/left-pad; echo 1 > ${folder}/left-pad/index.js`;
  const file = (megabytes) => `node -e "fs.writeFileSync('data.bin', Buffer.alloc(${megabytes} << 20))"`;

  for (const way of ways('fix --commit', 'approve')) {
    it(`is refused by name: ${way}`, async () => {
      const sandbox = projectFor(way, { agent: `${install('node_modules')}; ${DO_IT}` });
      const { code, output, tip } = await land(sandbox, way);
      assert.match(output, /node_modules/);
      assert.notEqual(code, 0, output);
      assert.equal(sandbox.git('ls-tree', tip, 'node_modules'), '');
    });
  }

  for (const [name, make] of [
    ['.venv', install('api/.venv')],
    ['data.bin', file(51)],
  ]) {
    it(`such as ${name} is named in the next prompt, and ignoring it is enough`, async () => {
      const agent = `${NOTE_PROMPT}; ${DO_IT}; ${once(`${make}; echo '<promise>COMPLETE</promise>'; exit`)}; echo ${name} >> .gitignore`;
      const sandbox = projectFor('run', { agent });
      await landed(sandbox, 'run');
      assert.deepEqual(
        prompts(sandbox).map((prompt) => prompt.includes(name)),
        [false, true],
      );
      assert.deepEqual(changed(sandbox), ['.gitignore', 'a.txt']);
    });
  }

  it('that the agent has committed itself leaves the branch', async () => {
    const sandbox = projectFor('run', {
      agent: `${install('node_modules')}; ${DO_IT}; git add -A; git commit -qm All`,
    });
    await exits(1, sandbox, 'run');
    assert.deepEqual([closed(sandbox), changed(sandbox)], [[], []]);
  });

  it('is not an ignored folder, a folder that the project commits, or a file of 49 MB', () => {
    const sandbox = projectFor('run', {
      agent: `${install('api/.venv')}; ${install('node_modules')}; ${file(49)}; ${DO_IT}`,
      files: { '.gitignore': '.venv\n', 'node_modules/old/index.js': '' },
      config: { maxAttempts: 1 },
    });
    return landed(sandbox, 'run');
  });
});
