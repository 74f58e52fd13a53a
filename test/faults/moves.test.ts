import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ralph, status } from '../support/cli';
import { describePosix } from '../support/posix';
import { AGENT_MOVES, Dice, edit, MOVES_BETWEEN_RUNS, USER_MOVES } from './moves';
import { setAgent, setHook, shellProject } from './project';

// RALPH_MOVE_SEEDS=1-300 picks other seeds.
const [first, last = first] = (process.env.RALPH_MOVE_SEEDS ?? '1-2').split('-').map(Number);
const RUNS = 3;
const LINE = /(?:agent|user)-line-\d+-end/g;

/** Plays the next of the scripts in a folder of the home, and leaves its number in `n`. */
const playNext = (folder) => `
  echo >> "$HOME/${folder}/count"; n=$(wc -l < "$HOME/${folder}/count" | tr -d ' ')
  [ ! -e "$HOME/${folder}/$n.sh" ] || . "$HOME/${folder}/$n.sh" > /dev/null 2>&1`;

const LINES_IN_FILES = `grep -rs --exclude-dir=.git '' src user`;

// What the agent has destroyed by the end of its own turn, the loop could never see. All the rest is owed.
const AGENT = `
  export GIT_COMMITTER_NAME=Agent
  ${playNext('turns')}
  { ${LINES_IN_FILES}; git log -p HEAD --branches $(git stash list --format=%H); } >> "$HOME/owed"
  [ -z "$unfinished" ] || exit 0`;

// The user moves while the checks run: after they have read the files. In the agent's turn nobody could tell who it was.
const VERIFIER = `
  head=$(git rev-parse HEAD); files=$(${LINES_IN_FILES})
  test ! -e src/broken.txt; code=$?
  ${playNext('checks')}
  printf '%s\\n%s\\n%s\\n' $head $code "$files" > "$HOME/checks/$n.seen"
  exit $code`;

const lines = (text) => text.split('\n').filter(Boolean);
const inHome = (sandbox, file) => path.join(sandbox.home, file);

function sh(sandbox, script) {
  const options = { cwd: sandbox.root, env: sandbox.env, encoding: 'utf8', maxBuffer: Infinity };
  return spawnSync('sh', ['-c', script], options).stdout;
}

/** A project, with every move of the agent's and every move during a check laid out, and named in `log`. */
function projectFor(dice, log) {
  const sandbox = shellProject({
    stories: ['a', 'b', 'c'],
    agent: AGENT,
    config: { maxAttempts: 2, verifiers: ['sh "$HOME/check.sh"'] },
    files: { 'src/one.txt': 'old\n', 'src/two.txt': 'older\n', 'user/tracked.txt': 'oldest\n' },
  });
  if (dice.below(2)) setHook(sandbox, 'pre-commit', 'true');
  sandbox.write({ '../home/check.sh': VERIFIER, '../home/owed': '', '../home/checks/count': '' });
  for (let n = 1; n <= 2 * RUNS; n++) {
    const { names, script } = dice.moves(AGENT_MOVES, 1, 4);
    const [before, after] = [dice.below(3) && edit(dice), dice.below(3) && edit(dice)];
    const ending = dice.below(4) === 0 && 'unfinished=yes';
    const all = [before, script, after, ending].filter(Boolean).join('\n');
    sandbox.write({ [`../home/turns/${n}.sh`]: all });
    log.push(`Turn ${n} (${names.join(', ')}):\n${all}`);
  }
  for (let n = 1; n <= 6 * RUNS; n++) {
    if (dice.below(4) > 0) continue;
    const { script } = dice.moves(USER_MOVES, 1, 2);
    sandbox.write({ [`../home/checks/${n}.sh`]: script });
    log.push(`During check ${n}:\n${script}`);
  }
  return sandbox;
}

/** The loop's commits that close a story. */
const storyCommits = (sandbox) =>
  lines(sandbox.git('log', '--branches', '--format=%H', '--committer=^Test', '--grep=^Ralph-Story:'));

/** Every run of the verifier so far, oldest first. */
function checksOf(sandbox) {
  const count = fs.readFileSync(inHome(sandbox, 'checks/count')).length;
  return Array.from({ length: count }, (_, at) => {
    const [head, code, ...files] = lines(fs.readFileSync(inHome(sandbox, `checks/${at + 1}.seen`), 'utf8'));
    return { number: at + 1, head, isGreen: code === '0', files };
  });
}

const inCommit = (sandbox, commit, folder) =>
  lines(sh(sandbox, `git grep '' ${commit} -- ${folder}`)).map((line) => line.slice(commit.length + 1));

const ofFile = (all, file) => all.filter((line) => line.startsWith(`${file}:`));

/** `doubtful` are the files of src/ that the user has handled while they were uncommitted, and may now own. */
function assertCommitIsChecked(sandbox, commit, doubtful) {
  const later = lines(sandbox.git('rev-list', '--ancestry-path', '--branches', `^${commit}`));
  const check = checksOf(sandbox).findLast(({ head }) => head !== commit && !later.includes(head));
  assert.ok(check?.isGreen, `The last check before ${commit} was not green.`);

  const [committed, earlier] = [commit, `${commit}^`].map((one) => inCommit(sandbox, one, 'src'));
  const checked = check.files.filter((line) => line.startsWith('src/'));
  for (const file of new Set([...committed, ...checked].map((line) => line.split(':')[0]))) {
    const isLeftOut = doubtful.has(file) && `${ofFile(committed, file)}` === `${ofFile(earlier, file)}`;
    if (!isLeftOut)
      assert.deepEqual(
        ofFile(committed, file),
        ofFile(checked, file),
        `${file} in ${commit} is not as check ${check.number} saw it.`,
      );
  }
  assert.deepEqual(
    inCommit(sandbox, commit, 'user'),
    ['user/tracked.txt:oldest'],
    `${commit} holds the user's work.`,
  );
}

function assertNothingLost(sandbox) {
  const objects = 'git rev-list --objects --no-object-names --all $(git stash list --format=%H)';
  const kept = new Set(sh(sandbox, `${LINES_IN_FILES}; ${objects} | git cat-file --batch`).match(LINE));
  const owed = new Set(fs.readFileSync(inHome(sandbox, 'owed'), 'utf8').match(LINE));
  assert.deepEqual(
    [...owed].filter((line) => !kept.has(line)),
    [],
    'These lines are lost.',
  );
}

async function play(seed, log) {
  const dice = new Dice(seed);
  const sandbox = projectFor(dice, log);
  const doubtful = new Set();

  async function run(...args) {
    const known = storyCommits(sandbox);
    const { code, output } = await ralph(sandbox, ['run', ...args]);
    log.push(output);
    assert.doesNotMatch(output, /bug in Ralph Loop/);
    for (const commit of storyCommits(sandbox).filter((one) => !known.includes(one)))
      assertCommitIsChecked(sandbox, commit, doubtful);
    assertNothingLost(sandbox);
    return code;
  }

  // What lies in the folder when the user has changed branch or rebased, nobody can tell from their own work.
  let place = 'main';
  const placeNow = () => sh(sandbox, 'git branch --show-current; git rev-parse main');
  function noteDoubts() {
    if (placeNow() !== place)
      for (const line of lines(sandbox.git('status', '--porcelain', '-uall', '--no-renames', 'src')))
        doubtful.add(line.slice(3));
    place = placeNow();
  }

  for (let round = 0; round < RUNS; round++) {
    const { script } = dice.moves(MOVES_BETWEEN_RUNS, 1, 3);
    log.push(`Between runs:\n${script}`);
    sh(sandbox, script);
    noteDoubts();
    await run('--max-iterations', String(1 + dice.below(2)));
    if (!placeNow().startsWith('user-')) place = placeNow();
  }

  // Left in peace, it must be able to finish.
  noteDoubts();
  sh(sandbox, 'rm -f "$HOME"/checks/*.sh; mv src/broken.txt src/mended.txt');
  for (const file of ['src/broken.txt', 'src/mended.txt']) doubtful.add(file);
  setAgent(sandbox, 'mkdir -p src; rm -f src/broken.txt; echo done >> "src/$RALPH_STORY_ID.txt"');
  for (const { id, state } of status(sandbox).plan.stories)
    if (state === 'parked' || state === 'review') log.push((await ralph(sandbox, ['retry', id])).output);
  assert.equal(await run(), 0);
  sandbox.git('fsck', '--no-dangling');
}

describePosix('whatever the agent and the user do, and whenever', () => {
  for (let seed = first; seed <= last; seed++) {
    it(`each commit is what was checked, and nothing is lost: seed ${seed}`, async () => {
      const log = [];
      await play(seed, log).catch((error) => {
        error.message += `\n\n${log.join('\n\n')}`;
        throw error;
      });
    });
  }
});
