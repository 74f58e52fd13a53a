import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, iterationTimes, median, project, ralph, runFolder, time } from './project';

const STORIES = 50;
const BARE_LOOP = `for n in $(seq ${STORIES}); do
  RALPH_STORY_ID=story-$n sh agent.sh; sh -c true; git add -A; git commit -qm "story-$n"
done`;

const ms = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;

/** The whole run, start-up and final gate included, against a shell loop that neither judges nor keeps anything. */
export function perStory(files, rounds) {
  const pairs = Array.from({ length: rounds }, () => [
    time(project({ stories: STORIES, files }), ralph('run')) / STORIES,
    time(project({ stories: STORIES, files }).link('seq'), ['sh', '-c', BARE_LOOP]) / STORIES,
  ]);
  const [ours, bare] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  const name = files > 0 ? `Time per story, ${files.toLocaleString('en')} files` : 'Time per story';
  return [{ name, figures: `${ms(ours)} against ${ms(bare)}`, ratio: ours / bare }];
}

export function verifierRuns() {
  const runs = (stories) => {
    const sandbox = project({ stories, check: 'echo >> "$HOME/runs"' });
    time(sandbox, ralph('run'));
    return sandbox.read('../home/runs').length;
  };
  const [few, many] = [runs(10), runs(20)];
  const figures = `${few} runs for 10 stories, ${many} for 20`;
  return [{ name: 'Verifier runs per accepted story', figures, ratio: (many - few) / 10, atMost: 1 }];
}

export function largePlan() {
  const [small, large] = [500, 5000].map((stories) => {
    const sandbox = project({ stories });
    time(sandbox, ralph('run', '--max-iterations', '50'), 1);
    return median(iterationTimes(sandbox));
  });
  const figures = `${ms(large)} against ${ms(small)}`;
  return [{ name: 'Iteration with 5,000 stories against 500', figures, ratio: large / small, atMost: 3 }];
}

export async function longRun() {
  const sandbox = project({ stories: 1010 });
  // The agent rewrites one file, so that the repository stays the same size and only the run grows.
  sandbox
    .write({ 'agent.sh': `echo "$RALPH_STORY_ID" > last.txt\necho '<promise>COMPLETE</promise>'\n` })
    .commit();
  const child = spawn(process.execPath, [CLI, 'run'], {
    cwd: sandbox.root,
    env: sandbox.env,
    stdio: 'ignore',
  });
  const megabytes = [];
  const sample = () => Number(spawnSync('ps', ['-o', 'rss=', '-p', String(child.pid)]).stdout) / 1024;
  const sampler = setInterval(() => megabytes.push(sample()), 1000);
  await once(child, 'exit');
  clearInterval(sampler);

  const times = iterationTimes(sandbox);
  const around = (iteration) => median(times.slice(iteration - 10, iteration + 10));
  const prompt = (iteration) =>
    fs.statSync(path.join(runFolder(sandbox), `${iteration}-agent-1.prompt.md`)).size;
  const quarter = Math.floor(megabytes.length / 4);
  const [early, late] = [megabytes.slice(quarter, 2 * quarter), megabytes.slice(-quarter)].map(median);
  return [
    {
      name: 'Iteration 1,000 against iteration 10',
      figures: `${ms(around(1000))} against ${ms(around(10))}`,
      ratio: around(1000) / around(10),
      atMost: 1.2,
    },
    {
      name: 'Prompt at iteration 1,000 against 100',
      figures: `${prompt(1000)} bytes against ${prompt(100)}`,
      ratio: prompt(1000) / prompt(100),
      atMost: 1.1,
    },
    {
      name: 'Memory in the last quarter against the second',
      figures: `${late.toFixed(0)} MB against ${early.toFixed(0)} MB`,
      ratio: late / early,
      atMost: 1.2,
    },
  ];
}

export function status() {
  const sandbox = project({ stories: STORIES });
  time(sandbox, ralph('run'));
  const pairs = Array.from({ length: 101 }, () => [
    time(sandbox, ralph('status', '--json')),
    time(sandbox, [process.execPath, '-e', '']),
  ]);
  const [ours, bare] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  return [
    {
      name: '`status --json` against a bare Node start',
      figures: `${ms(ours)} against ${ms(bare)}`,
      ratio: ours / bare,
      atMost: 2.5,
    },
  ];
}

export function jobs() {
  const [one, four] = ['1', '4'].map(
    (count) => time(project({ stories: 8, agentSeconds: 4 }), ralph('run', '--jobs', count)) / 1000,
  );
  const figures = `${four.toFixed(1)} s against ${one.toFixed(1)} s`;
  return [{ name: 'Speed-up of `--jobs 4` over `--jobs 1`', figures, ratio: one / four, atLeast: 3.2 }];
}
