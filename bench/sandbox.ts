import { runProcess } from '../src/core/process/run';
import { withSandbox } from '../src/core/sandbox/sandbox';
import { inSandbox } from '../test/support/agent-call';
import { median, project } from './project';

const USED_HOME = [
  '.ssh',
  '.gnupg',
  '.aws',
  '.kube',
  '.config/gh',
  '.config/google-chrome',
  '.mozilla',
  '.claude',
  '.codex',
  '.cursor',
  '.cargo/registry',
  'go/pkg',
  '.nuget/packages',
];

/** What confining one process adds to it, with a home folder that has been lived in. */
export async function sandboxed() {
  const box = project({ stories: 1, files: 5000 }).link('bwrap');
  for (const folder of USED_HOME) box.write({ [`../home/${folder}/file`]: '' });
  box.write({ '.env': '' });
  async function once() {
    const start = performance.now();
    const { exitCode, tail } = await runProcess({
      command: { shell: 'true' },
      cwd: box.root,
      timeoutMs: 60_000,
    });
    if (exitCode !== 0) throw new Error(tail);
    return performance.now() - start;
  }
  async function many() {
    const times = [];
    while (times.length < 101) times.push(await once());
    return median(times);
  }
  const [bare, confined] = await inSandbox(box, async () => [
    await many(),
    await withSandbox({ root: box.root, sandbox: true }, many),
  ]);
  const figures = `${confined.toFixed(1)} ms against ${bare.toFixed(1)} ms`;
  return [
    {
      name: 'What the sandbox adds to a process, over 50 ms',
      figures,
      ratio: (confined - bare) / 50,
      atMost: 1,
    },
  ];
}
