export function sendSignal(pids: number[], signal: NodeJS.Signals): Promise<void> {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has just exited, or it runs as another user.
    }
  }
  return Promise.resolve();
}
