import { answerHook, type HookCall, plain, refuseGarbled, replyTo } from '../core/api';
import { jsonEscape } from './json';
import { session } from './session';

/** The part of a hook that only a loop needs. Standard output is the host's, and holds the reply alone. */
export const answer = (call: HookCall): Promise<number> =>
  session(async () => {
    const controller = new AbortController();
    // A host signals its hook when the user stops the agent.
    for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => controller.abort());
    const result =
      refuseGarbled(call) ??
      (await answerHook(call, { signal: controller.signal, onEntry: () => undefined }));
    const reply = replyTo(call, result);
    console.error(`ralph-loop: ${plain(result.news)}`);
    // PowerShell would read anything but ASCII in the console's code page.
    if (reply) process.stdout.write(`${JSON.stringify(reply).replace(/[^ -~]/g, jsonEscape)}\n`);
    return 0;
  });
