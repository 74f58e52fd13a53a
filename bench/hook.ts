import { spawnSync } from 'node:child_process';
import { median, project, ralph, time } from './project';

/** The installed Stop hook with no loop active, launcher included. Both sides start from a shell, as hooks do. */
export function idleHook() {
  const sandbox = project({ stories: 1 });
  time(sandbox, ralph('init', '--chat', 'claude'));
  const [{ hooks }] = JSON.parse(sandbox.read('.claude/settings.json')).hooks.Stop;
  const options = {
    cwd: sandbox.root,
    env: { ...sandbox.env, CLAUDE_PROJECT_DIR: sandbox.root },
    input: JSON.stringify({ hook_event_name: 'Stop', session_id: 'a', last_assistant_message: 'Done.' }),
  };
  const measure = (command, log) => {
    const start = performance.now();
    const { status, stderr } = spawnSync('sh', ['-c', command], options);
    if (status !== 0 || !stderr.includes(log)) throw new Error(`${command} ended with ${status}: ${stderr}`);
    return performance.now() - start;
  };
  const pairs = Array.from({ length: 101 }, () => [
    measure(hooks[0].command, 'No loop'),
    measure("node -e ''", ''),
  ]);
  const [ours, bare] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  const figures = `${ours.toFixed(1)} ms against ${bare.toFixed(1)} ms`;
  return [
    { name: 'A hook with no loop against a bare Node start', figures, ratio: ours / bare, atMost: 1.5 },
  ];
}

if (require.main === module) console.table(idleHook());
