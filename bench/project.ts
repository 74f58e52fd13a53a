import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Sandbox } from '../test/support/sandbox';

export const CLI = path.join(__dirname, '..', 'dist', 'cli.js');

/** A committed project with a plan, whose agent writes one file and whose check passes, both at once. */
export function project({ stories, files = 0, agentSeconds = 0, check = 'true' }) {
  const sandbox = new Sandbox();
  const plan = Array.from({ length: stories }, (_, index) => ({
    id: `story-${index + 1}`,
    title: `Write the file for story ${index + 1}`,
    description: 'One small file, so that the time that is measured is the time of the loop.',
    acceptanceCriteria: ['The file exists', 'The check passes'],
    priority: index + 1,
    passes: false,
  }));
  const pause = agentSeconds > 0 ? `sleep ${agentSeconds}\n` : '';
  sandbox.write({
    '.ralph/prd.json': plan,
    '.ralph/config.json': { agent: { command: ['sh', 'agent.sh'] }, verifiers: [check] },
    'agent.sh': `${pause}echo "$RALPH_STORY_ID" > "$RALPH_STORY_ID.txt"\necho '<promise>COMPLETE</promise>'\n`,
  });
  for (let index = 0; index < files; index++) {
    sandbox.write({ [`src/part-${index % 500}/file-${index}.txt`]: `File ${index}\n` });
  }
  sandbox.commit();
  // Git reads again every file that is as new as its index, which no real repository's files are.
  if (files > 0)
    spawnSync('sh', ['-c', 'sleep 1; git repack -adq; git status'], { cwd: sandbox.root, env: sandbox.env });
  return sandbox;
}

/** Milliseconds on the clock for one command in the sandbox. */
export function time(sandbox, [program, ...args], exitCode = 0) {
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, {
    cwd: sandbox.root,
    env: sandbox.env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== exitCode) throw new Error(`${args.join(' ')} ended with ${status}: ${stderr}`);
  return performance.now() - start;
}

export const ralph = (...args) => [process.execPath, CLI, ...args];

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export function runFolder(sandbox) {
  const runs = sandbox.path('.git/ralph/runs');
  return path.join(runs, fs.readdirSync(runs).at(-1));
}

/** The milliseconds from the start of each iteration to the start of the next. */
export function iterationTimes(sandbox) {
  const lines = fs
    .readFileSync(path.join(runFolder(sandbox), 'journal.jsonl'), 'utf8')
    .trim()
    .split('\n');
  const starts = lines.map((line) => JSON.parse(line)).filter(({ type }) => type === 'iteration-started');
  return starts.slice(1).map(({ at }, index) => at - starts[index].at);
}
