import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { SAMPLES } from '../core/plan/formats/samples';
import { meeting, quickProject, writesOwnFile } from '../parallel/project';
import { agentCalls, exits, ralph, states } from '../support/cli';
import { describePosix } from '../support/posix';
import { needs } from '../support/toolchains';

const projectWith = ({ file, text }, files, turns = writesOwnFile) =>
  quickProject({ turns, files: { [file]: text, ...files } });
const promptOf = (sandbox, id) => agentCalls(sandbox).find(({ env }) => env.RALPH_STORY_ID === id).prompt;

const run = (sandbox, ...args) => exits(0, sandbox, 'run', ...args);

describe("another tool's plan", () => {
  it('runs in place, with its design in the prompt, and leaves to the user what is no story', async () => {
    const { file, text } = SAMPLES.Cursor;
    const long = `${text}\n${'A long design. '.repeat(3000)}\n`;
    const sandbox = projectWith({ file, text: long });
    await run(sandbox);

    const closed = long.replace('in_progress', 'completed').replace('by date\n', '$&    status: completed\n');
    assert.equal(sandbox.git('show', `HEAD:${file}`), closed.trimEnd());
    assert.deepEqual(states(sandbox), {
      parse: 'done',
      show: 'done',
      zones: 'skipped',
      sort: 'done',
    });
    assert.match(
      promptOf(sandbox, 'show'),
      /Orders get a due date[^]*Keep them in UTC[^]*read all of it in \.cursor\/plans/,
    );
    assert.match((await ralph(sandbox, ['report'])).stdout, /For you to check[^]*\[ \] It looks right/);
  });

  it("keeps Spec Kit's order under --jobs", async () => {
    const file = SAMPLES['Spec Kit'].file;
    const text =
      '## Phase 1\n- [ ] T1 [P] One\n- [ ] T2 [P] Two\n## Phase 2\n**Goal**: Join\n- [ ] T3 [P] Both\n';
    const turns = {
      '*': [{ sh: `${meeting(2)}; echo "$RALPH_STORY_ID" > "$RALPH_STORY_ID.txt"` }],
      T3: [{ sh: 'cat T1.txt T2.txt > both.txt' }],
    };
    const sandbox = projectWith({ file, text }, { 'specs/001-dates/spec.md': '# Dates' }, turns);
    await run(sandbox, '--jobs', '3');

    assert.equal(sandbox.read('both.txt'), 'T1\nT2\n');
    assert.equal(sandbox.read(file), text.replaceAll('[ ]', '[X]'));
    assert.match(promptOf(sandbox, 'T3'), /- specs\/001-dates\/spec\.md[^]*Phase 2[^]*Goal\*\*: Join/);
  });

  it('closes a checkpoint without a change, and takes up an optional story only when asked', async () => {
    const sandbox = projectWith(SAMPLES.Kiro, {}, { ...writesOwnFile, 3: [{}], 2.1: [{}] });
    assert.doesNotMatch(await run(sandbox, '--story', '3'), /without doing any work/);
    await run(sandbox, '--story', '1.3');
    assert.equal((await ralph(sandbox, ['run', '--story', '2.1'])).code, 1);
    const { 1.3: optional, 2.1: work, 3: checkpoint } = states(sandbox);
    assert.deepEqual([optional, work, checkpoint], ['done', 'review', 'done']);
  });

  it('runs from the home folder when it is named, and never a cancelled story', async () => {
    const { file, text } = SAMPLES.Cursor;
    const atHome = `../home/${file}`;
    const tick = `sed -i.old s/cancelled/completed/ "$HOME/${file}"`;
    const sandbox = projectWith(
      { file: atHome, text },
      {},
      { ...writesOwnFile, show: [{ write: { 'show.txt': '' }, sh: tick }] },
    );
    const plan = sandbox.path(atHome);
    assert.ok((await ralph(sandbox, ['run'])).stderr.includes(`--plan: ${plan.replaceAll(path.sep, '/')}`));
    assert.match(await run(sandbox, '--plan', plan, '--jobs', '2'), /one at a time/);
    assert.deepEqual(states(sandbox), {
      parse: 'done',
      show: 'done',
      zones: 'skipped',
      sort: 'done',
    });
    assert.equal(sandbox.git('status', '--porcelain'), '');
    assert.match((await ralph(sandbox, ['retry', 'zones'])).stderr, /Change its status in the plan/);
  });

  it("takes Task Master's tag into a worktree, though git ignores it", async () => {
    const files = { '.gitignore': 'state.json\n', '.taskmaster/state.json': { currentTag: 'other' } };
    const sandbox = projectWith(SAMPLES['Task Master'], files);
    await run(sandbox, '--worktree');
    assert.deepEqual(
      agentCalls(sandbox).map(({ prompt }) => /^1: Elsewhere/m.test(prompt)),
      [true],
    );
  });

  it("offers ralphex's checks where there are no others", async () => {
    const sandbox = projectWith(SAMPLES.ralphex, { 'package.json': null, test: null });
    sandbox.write({
      '.ralph/config.json': { ...JSON.parse(sandbox.read('.ralph/config.json')), verifiers: [] },
    });
    assert.match((await ralph(sandbox, ['run'])).stderr, /--verify 'make test'/);
  });

  it('is named among several, the unfinished and the newest first', async () => {
    const sandbox = projectWith(SAMPLES.Kiro, {
      'specs/a/tasks.md': '- [x] T1 A',
      'specs/b/tasks.md': '- [ ] T1 B',
    });
    const atHome = path.join(sandbox.home, SAMPLES.Cursor.file);
    fs.mkdirSync(path.dirname(atHome), { recursive: true });
    fs.writeFileSync(atHome, SAMPLES.Cursor.text);
    fs.utimesSync(atHome, 2000, 2000);
    fs.utimesSync(sandbox.path('specs/b/tasks.md'), 1000, 1000);
    const { code, stderr } = await ralph(sandbox, ['run']);
    assert.equal(code, 2);
    assert.match(
      stderr,
      /\.kiro\S+ \(2 of 7 done\), \S+plan\.md .*, specs\/b\/tasks\.md .*, specs\/a\/tasks\.md/,
    );
  });

  it('is drafted from, if it is only recognised', async () => {
    const turns = { plan: [{ say: '[{"id": "S-1", "title": "Show dates"}]' }] };
    const sandbox = projectWith({ file: '.beads/issues.jsonl', text: '{"title":"Due dates"}\n' }, {}, turns);
    assert.match((await ralph(sandbox, ['run'])).stderr, /Beads: ralph-loop plan \.beads\/issues\.jsonl$/m);
    await ralph(sandbox, ['plan', '.beads/issues.jsonl']);
    assert.match(agentCalls(sandbox)[0].prompt, /Due dates/);
    assert.deepEqual(states(sandbox), { 'S-1': 'open' });
  });
});

describePosix('a plan that the loop has finished', () => {
  const openspec = needs('openspec');

  it('is finished for OpenSpec too', async () => {
    const sandbox = projectWith(SAMPLES.OpenSpec, { 'openspec/changes/add-dates/proposal.md': '# Dates' });
    openspec.addTo(sandbox);
    const progress = () => {
      const listed = execFileSync(openspec.program, ['list', '--json'], {
        cwd: sandbox.root,
        env: sandbox.env,
      });
      const [{ completedTasks, totalTasks }] = JSON.parse(listed).changes;
      return [completedTasks, totalTasks];
    };
    assert.deepEqual(progress(), [3, 6]);
    await run(sandbox);
    assert.deepEqual(progress(), [6, 6]);
  });
});
