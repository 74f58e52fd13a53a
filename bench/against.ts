// `npm run bench -- against CLI`: whole runs of this build and of another, in turns.
import path from 'node:path';
import { CLI, median, project, time } from './project';

const NOTE_MEMORY = require.resolve('../test/support/peak-memory.cjs');

/** Every run begins from the same commit of one project. */
function compare(other, { files, stories, rounds }) {
  const sandbox = project({ stories, files });
  const run = (cli) => {
    const ms = time(sandbox, [process.execPath, '-r', NOTE_MEMORY, cli, 'run']);
    sandbox.git('switch', '-q', 'main');
    sandbox.write({ '.git/ralph': null });
    return { time: ms / stories, memory: Number(sandbox.read('../home/peak')) };
  };
  const pairs = Array.from({ length: rounds }, (_, round) =>
    round % 2 === 0 ? [CLI, other].map(run) : [other, CLI].map(run).reverse(),
  );
  return Object.entries({ time: 'ms a story', memory: 'MB' }).map(([key, unit]) => {
    const [ours, theirs] = [0, 1].map((side) => median(pairs.map((pair) => pair[side][key])).toFixed(0));
    return {
      name: `${files.toLocaleString('en')} more files, ${key}`,
      figures: `${ours} against ${theirs} ${unit}`,
      ratio: median(pairs.map(([one, another]) => one[key] / another[key])),
      atMost: 1.2,
    };
  });
}

export const againstBuild = (cli) =>
  [
    { files: 0, stories: 50, rounds: 5 },
    { files: 5000, stories: 50, rounds: 5 },
    { files: 50_000, stories: 50, rounds: 3 },
  ].map((size) => () => compare(path.resolve(cli), size));
