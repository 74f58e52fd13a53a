// Measures everything, or only what is named, and prints the table in docs/benchmarks.md.
import os from 'node:os';
import { againstBuild } from './against';
import { idleHook } from './hook';
import { jobs, largePlan, longRun, perStory, status, verifierRuns } from './loop';
import { toolPlans } from './plans';
import { sandboxed } from './sandbox';
import { replay } from './replay';

const MEASURES = {
  story: () => perStory(0, 5),
  files: () => [...perStory(5000, 3), ...perStory(50_000, 3)],
  verifier: verifierRuns,
  plan: largePlan,
  formats: toolPlans,
  long: longRun,
  status,
  hook: idleHook,
  jobs,
  sandbox: sandboxed,
};

async function main(measures) {
  console.log(
    `${os.availableParallelism()} cores, ${os.cpus()[0].model}, ${os.type()}, Node ${process.version}\n`,
  );
  console.log('| Measure | Figures | Ratio | Goal | Met |\n| --- | --- | --- | --- | --- |');
  for (const measure of measures) {
    for (const { name, figures, ratio, atMost, atLeast } of await measure()) {
      const goal = atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
      const met = atLeast === undefined ? ratio <= atMost : ratio >= atLeast;
      const verdict = (atLeast ?? atMost) === undefined ? 'none |' : `${goal} | ${met ? 'yes' : 'no'}`;
      console.log(`| ${name} | ${figures} | ${ratio.toFixed(2)} | ${verdict} |`);
    }
  }
}

const args = process.argv.slice(2);
if (args[0] === 'replay') replay(args.slice(1));
else if (args[0] === 'against') void main(againstBuild(args[1]));
else void main(args.length > 0 ? args.map((name) => MEASURES[name]) : Object.values(MEASURES));
