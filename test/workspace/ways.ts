// Every way in which work reaches a commit, behind one call, so that a guarantee is tested in all of them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { outside, setAgent, shellProject } from '../faults/project';
import { exits, ralph, status } from '../support/cli';

const CHECK = 'sh test/check.sh';
/** The least that finishes the work, whatever the way. */
export const DO_IT = 'echo done > a.txt';
export const BLOCKED = "echo '<blocked>Is this right?</blocked>'; exit";

function sh(sandbox, script, cwd = sandbox.root) {
  return spawnSync('sh', ['-ec', script], { cwd, env: sandbox.env, encoding: 'utf8' });
}

/** The user's own commands, which have to work. */
export function asUser(sandbox, script) {
  const { status, stderr } = sh(sandbox, script);
  assert.equal(status, 0, stderr);
}

const playAgent = (sandbox) => sh(sandbox, `sh ${outside(sandbox, 'agent.sh')} < /dev/null`);

/** Each is given a project whose story `a` is open, and gives what its last command gave. */
const WAYS = {
  run: (sandbox) => ralph(sandbox, ['run']),
  'fix --commit': (sandbox) => ralph(sandbox, ['fix', '--commit', '--max-iterations=2']),
  'a prompt with --commit': (sandbox) => ralph(sandbox, ['run', 'Do it', '--commit', '--max-iterations=2']),
  '--jobs': (sandbox) => ralph(sandbox, ['run', '--jobs=2']),
  '--worktree': (sandbox) => ralph(sandbox, ['run', '--worktree']),
  async 'a chat'(sandbox) {
    await exits(0, sandbox, 'next');
    playAgent(sandbox);
    const first = await ralph(sandbox, ['judge']);
    if (!/attempt 2 of/.test(first.output)) return first;
    playAgent(sandbox);
    const second = await ralph(sandbox, ['judge']);
    return { ...second, output: first.output + second.output };
  },
  async 'ci land'(sandbox) {
    const [clone, bundles] = [outside(sandbox, 'clone'), outside(sandbox, 'bundles')];
    sandbox.git('clone', '-q', '.', clone);
    fs.mkdirSync(bundles);
    const work = await ralph(sandbox, ['ci', 'work', bundles, '1'], {
      cwd: clone,
      env: { ELSEWHERE: 'yes' },
    });
    const land = await ralph(sandbox, ['ci', 'land', bundles]);
    return { ...land, output: work.output + land.output };
  },
  async approve(sandbox) {
    const script = fs.readFileSync(outside(sandbox, 'agent.sh'), 'utf8');
    setAgent(sandbox, `(${script}) > /dev/null; ${BLOCKED}`);
    const parked = await ralph(sandbox, ['run'], { env: { ELSEWHERE: 'yes' } });
    assert.equal(parked.code, 1, parked.output);
    const approved = await ralph(sandbox, ['approve', 'a']);
    return { ...approved, output: parked.output + approved.output };
  },
};

/**
 * The ways to test a guarantee in. They all end in the same code, so the `usual` one does. RALPH_EVERY_WAY=1 gives all
 * `but` those to which it does not apply.
 */
export const ways = (usual, ...but) =>
  process.env.RALPH_EVERY_WAY ? Object.keys(WAYS).filter((way) => !but.includes(way)) : [usual];

/** `verifiers` run after the project's check. A fix loop also gets one that is red until the work is done. */
export function projectFor(way, { agent = DO_IT, verifiers = [], config, ...rest } = {}) {
  const all = [CHECK, ...(way === 'fix --commit' ? ['test -e a.txt'] : []), ...verifiers];
  return shellProject({ ...rest, agent, config: { verifiers: all, maxAttempts: 2, ...config } });
}

/** Takes the agent's work along `way`. `tip` is the commit that its branch then has, and `root` is where it ran. */
export async function land(sandbox, way) {
  const result = await WAYS[way](sandbox);
  assert.doesNotMatch(result.output, /bug in Ralph Loop/);
  const root = way === '--worktree' ? status(sandbox).run.root : sandbox.root;
  const tip = sandbox.git('-C', root, 'rev-parse', 'HEAD');
  return { ...result, root, tip };
}

/** The same, where it has to succeed. */
export async function landed(sandbox, way) {
  const result = await land(sandbox, way);
  assert.deepEqual([result.code, fileAt(sandbox, result.tip, 'a.txt')], [0, 'done'], result.output);
  return result;
}

/** Undefined if the commit lacks it. */
export function fileAt(sandbox, commit, file) {
  const { status, stdout } = sh(sandbox, `git cat-file blob '${commit}:${file}'`);
  return status === 0 ? stdout.trimEnd() : undefined;
}

export function isGreenInClone(sandbox, commit, check = CHECK) {
  const clone = fs.mkdtempSync(outside(sandbox, 'fresh-'));
  sandbox.git('clone', '-q', '--no-checkout', '.', clone);
  sandbox.git('-C', clone, 'checkout', '-q', commit);
  return sh(sandbox, check, clone).status === 0;
}

/** Whether any ref or stash leads to a file with this line. */
export const isKept = (sandbox, line) =>
  sh(
    sandbox,
    'git rev-list --objects --no-object-names --all $(git stash list --format=%H) | git cat-file --batch',
  ).stdout.includes(`\n${line}\n`);

/** Shell that does `script` only the first time. */
export const once = (script, name = 'once') => `if mkdir "$HOME/${name}" 2> /dev/null; then ${script}; fi`;

/** A verifier in whose shadow the user does `script`: once, when the work is checked in the folder where it is to land. */
export const whileChecking = (way, script, condition = 'test -e a.txt') =>
  `if ${condition} && [ -z "$ELSEWHERE" ] && ${way === '--jobs' ? '[ -d .git ]' : 'true'}; then ${once(script, 'moved')}; fi`;

/** For an agent: keeps its prompt. `prompts` gives them all. */
export const NOTE_PROMPT = 'mkdir -p "$HOME/prompts"; cat > "$HOME/prompts/$(ls "$HOME/prompts" | wc -l)"';

export function prompts(sandbox) {
  const folder = path.join(sandbox.home, 'prompts');
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  return names.map((name) => fs.readFileSync(path.join(folder, name), 'utf8'));
}

export const storyOf = (sandbox, id = 'a') => status(sandbox).plan.stories.find((story) => story.id === id);
