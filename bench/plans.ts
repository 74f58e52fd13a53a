import { parsePlan } from '../src/core/plan/read';
import { median } from './project';

const repeat = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join('');
const halves = (count) =>
  [1, 1 + count / 2].map((first) => Array.from({ length: count / 2 }, (_, at) => `1.${first + at}`));

/** One huge phase, group or wave is the hardest case for each. */
const PLANS = {
  'specs/a/tasks.md': (count) => `## Phase 1\n${repeat(count, (n) => `- [ ] T${n} [P] Do ${n}\n\nWhy\n`)}`,
  '.kiro/specs/a/tasks.md': (count) =>
    `- [ ] 1. All\n${repeat(count, (n) => `  - [ ] 1.${n} Do ${n}\n`)}~~~\n${JSON.stringify({ waves: halves(count) })}\n~~~`,
  'openspec/changes/a/tasks.md': (count) => repeat(count, () => '- [ ] Review\n  - [ ] Step\n'),
  '.chief/prds/a/prd.md': (count) => repeat(count, (n) => `### US-${n}: Do\n**Status:** todo\n- [ ] Step\n`),
  'docs/plans/a.md': (count) => repeat(count, (n) => `## Part ${n}\nWhy\n### Task ${n}: Do\n- [ ] Step\n`),
  '.cursor/plans/a.plan.md': (count) =>
    `---\ntodos:\n${repeat(count, (n) => `- id: t${n}\n  content: Do\n`)}---\n`,
  '.taskmaster/tasks/tasks.json': (count) =>
    `{"tasks": [${repeat(count, (n) => `{"id": ${n}, "title": "Do", "status": "pending", "dependencies": [${n - 1}]},`)}]}`,
};

let copies = 0;

function readMs(place, count) {
  const bytes = Buffer.from(PLANS[place](count));
  const times = Array.from({ length: 5 }, () => {
    const before = process.cpuUsage();
    // Under a new name, so that the answer is not a remembered one.
    parsePlan(`/${copies++}/${place}`, bytes);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return median(times);
}

export function toolPlans() {
  const [worst] = Object.keys(PLANS)
    .map((place) => [20_000, 5000].map((count) => readMs(place, count)))
    .sort((a, b) => b[0] / b[1] - a[0] / a[1]);
  const figures = `${worst[0].toFixed(0)} ms against ${worst[1].toFixed(0)} ms`;
  return [
    { name: "Reading a tool's 20,000 stories against 5,000", figures, ratio: worst[0] / worst[1], atMost: 8 },
  ];
}
