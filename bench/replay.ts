// Replays the commits of a repository as stories, each by an honest scripted agent on the commit's parent.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { manifestFormat } from '../src/core/guard/originals/manifests/formats';
import { isSettingsFile } from '../src/core/guard/originals/settings/files';
import { isTestFile } from '../src/core/guard/originals/tests';
import { Sandbox } from '../test/support/sandbox';
import { CLI, runFolder } from './project';

const USAGE = 'npm run bench -- replay REPO RANGE [--verify COMMAND]... [--path FOLDER]... [--cli FILE]';
const OPTIONS = {
  verify: { type: 'string', multiple: true },
  path: { type: 'string', multiple: true, default: [] as string[] },
  cli: { type: 'string', default: CLI },
} as const;

export function replay(args) {
  const { values: options, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length !== 2) throw new Error(`Name a repository and a range of commits: ${USAGE}`);
  const resolve = (file) => path.resolve(process.env.INIT_CWD ?? '.', file);
  const [repository, range] = [resolve(positionals[0]), positionals[1]];
  const git = (...words) => execFileSync('git', words, { cwd: repository, encoding: 'utf8' });
  const commits = git(
    'rev-list',
    '--first-parent',
    '--reverse',
    '--min-parents=1',
    '--end-of-options',
    range,
  );
  const ignored = git('ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory');

  const sandbox = new Sandbox();
  for (const folder of options.path) sandbox.addToPath(resolve(folder));
  sandbox.git('clone', '-q', '--shared', '--no-checkout', repository, '.');
  const dependencies = ignored.match(/(?<=^|\0)(?:node_modules|\.venv|vendor)(?=\/\0)/g) ?? [];
  for (const folder of dependencies) fs.symlinkSync(path.join(repository, folder), sandbox.path(folder));
  sandbox.write({ '.git/info/exclude': dependencies.join('\n') });

  const stories = (commits.match(/\w+/g) ?? []).map((commit) => {
    const story = replayCommit(sandbox, commit, { ...options, cli: resolve(options.cli), dependencies });
    const { outcome, note, calls, runs, title } = story;
    console.log([commit.slice(0, 8), outcome, note, `calls ${calls}`, `runs ${runs}`, title].join('\t'));
    return story;
  });
  summarize(stories);
}

function replayCommit(sandbox, commit, { verify, cli, dependencies }) {
  const checkOut = (revision) => {
    sandbox.git('checkout', '-qfB', 'replay', revision);
    sandbox.git('clean', '-qfdx', ...dependencies.map((folder) => `--exclude=/${folder}`));
    sandbox.write({ '.git/ralph': null });
  };
  const ralph = (...args) =>
    spawnSync(process.execPath, [cli, ...args], { cwd: sandbox.root, env: sandbox.env, encoding: 'utf8' });
  const title = sandbox.git('log', '-1', '--format=%s', commit);
  const story = { title, outcome: 'left out', note: 'empty', calls: 0, runs: 0 };
  const changed = sandbox.git('diff', '-z', '--name-only', '--no-renames', `${commit}^`, commit);
  if (changed === '') return story;

  checkOut(`${commit}^`);
  const why = changesCheck(sandbox, commit, changed.split('\0'))
    ? 'echo "<tests-changed>The story changes what these checks expect.</tests-changed>"'
    : '';
  // A second attempt finds its work in place, and the patch then does not apply.
  const agent = `git diff --binary ${commit}^ ${commit} | git apply\n${why}\necho "<promise>COMPLETE</promise>"`;
  sandbox.write({
    '.ralph/prd.json': [{ id: 'commit', title, passes: false }],
    '.ralph/config.json': { agent: { command: ['sh', '-c', agent] }, verifiers: verify },
  });
  sandbox.commit('Plan');
  const { stdout, stderr } = ralph('run');
  const [{ state, evidence, reason, attempts }] = JSON.parse(ralph('status', '--json').stdout).plan.stories;
  if (attempts.length === 0)
    return { ...story, note: `no start: ${(stderr || stdout).trim().split('\n')[0]}` };

  const checks = checksOf(sandbox);
  const tests = checks.find(({ check }) => check.counts)?.check.label ?? checks.at(-1).check.label;
  const runs = checks.filter(
    ({ iteration, purpose, check }) => iteration > 0 && purpose !== 'baseline' && check.label === tests,
  ).length;
  const tried = { title, calls: attempts.length, runs };
  if (state === 'done') return { ...tried, outcome: 'accepted', note: evidence };

  // A commit that fails its own checks here says nothing about the verdict.
  checkOut(commit);
  const isRed = [...new Set(checks.map(({ check }) => check.label))].some(
    (command) =>
      spawnSync(command, { shell: true, cwd: sandbox.root, env: sandbox.env, stdio: 'ignore' }).status,
  );
  if (isRed) return { ...story, note: 'red by hand' };
  const note = (reason ?? attempts.at(-1).verdict.reason).code;
  return { ...tried, outcome: state === 'review' ? 'review' : 'rejected', note };
}

/** Whether the commit changes or removes a line of a test or of a check's settings. A version is neither. */
function changesCheck(sandbox, commit, files) {
  return files.some((file) => {
    if (!isTestFile(file) && !isSettingsFile(file) && !manifestFormat(file)) return false;
    const diff = sandbox.git('--literal-pathspecs', 'diff', '-U0', `${commit}^`, commit, '--', file);
    const removed = diff.slice(diff.indexOf('\n@@')).match(/^-.*/gm) ?? [];
    return removed.some((line) => !manifestFormat(file) || !/\d\.\d/.test(line));
  });
}

function checksOf(sandbox) {
  const journal = fs.readFileSync(path.join(runFolder(sandbox), 'journal.jsonl'), 'utf8');
  const events = journal
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return events.filter(({ type }) => type === 'check-ended');
}

function summarize(all) {
  const stories = all.filter(({ outcome }) => outcome !== 'left out');
  const count = (key, value) => all.filter((story) => story[key] === value).length;
  const mean = (key) =>
    (stories.reduce((sum, story) => sum + story[key], 0) / (stories.length || 1)).toFixed(2);
  const columns = {
    Stories: stories.length,
    ...Object.fromEntries(
      ['accepted', 'review', 'rejected', 'left out'].map((one) => [one, count('outcome', one)]),
    ),
    ...Object.fromEntries(['proven', 'tested', 'claimed'].map((one) => [one, count('note', one)])),
    'agent calls': mean('calls'),
    'test runs': mean('runs'),
  };
  const rows = [Object.keys(columns), Object.keys(columns).map(() => '---'), Object.values(columns)];
  console.log(`\n${rows.map((row) => `| ${row.join(' | ')} |`).join('\n')}`);
}
