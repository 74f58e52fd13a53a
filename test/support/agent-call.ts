import path from 'node:path';
import { resolveAgent } from '../../src/core/agents/resolve';
import { runAgent } from '../../src/core/agents/run';

/** Runs `work` with the sandbox's environment as this process's own. */
export async function inSandbox(sandbox, work) {
  const leave = sandbox.enter();
  try {
    return await work();
  } finally {
    leave();
  }
}

/** One call of an agent in a sandbox: its reply, with its `actions` as `kind: text` and the path of its `log`. */
export function callAgent(sandbox, choice, task = {}) {
  const actions = [];
  const log = path.join(sandbox.dir, 'logs', '1-agent.log');
  return inSandbox(sandbox, async () => {
    const reply = await runAgent(resolveAgent(choice, sandbox.root), {
      role: 'work',
      prompt: 'Do the work, and end with <promise>COMPLETE</promise>',
      root: sandbox.root,
      log,
      args: [],
      permissions: 'full',
      commands: [],
      iteration: 1,
      timeoutSeconds: 280,
      ...task,
      onAction(action) {
        actions.push(`${action.kind}: ${action.text}`);
        task.onAction?.(action);
      },
    });
    return { ...reply, actions, log };
  });
}
