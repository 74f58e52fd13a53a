import type { Listed } from '../tree/family';
import { powerShell, powerShellEnvironment, system32 } from '../windows-programs';
import { query, queryRecent } from './query';
import { sendSignal, type System } from './system';

export const LIST = `Get-CimInstance Win32_Process -Property ProcessId,ParentProcessId,CreationDate | Where-Object CreationDate | ForEach-Object { '{0} {1} {2}' -f $_.ProcessId, $_.ParentProcessId, $_.CreationDate.ToFileTimeUtc() }`;
/** Milliseconds from 1601, where file times begin, to 1970. */
const EPOCH_MS = 11_644_473_600_000n;
/** Creation times come from a clock that ticks every 16 ms. */
const TICK_MS = 16;

/** Windows does not show another process's environment, but an orphan keeps its parent's pid. */
export const windows: System = {
  showsTags: false,
  watchMs: 15_000,
  graceMs: 0,
  birth: (_pid, spawnedAt) => spawnedAt - TICK_MS,
  freed: () => Date.now(),
  async list({ since }) {
    const all = parseProcesses(await query(powerShell(LIST), powerShellEnvironment()));
    return all.length > 0 ? all.filter(({ started }) => started >= since) : undefined;
  },
  async signal(pids, signal) {
    // taskkill also finds children that are newer than the list, but a company's policy may block it.
    if (signal === 'SIGTERM') await query([system32('taskkill.exe'), ...taskkillArguments(pids)]);
    else sendSignal(pids, signal);
  },
  stamp: (pid) =>
    queryRecent(powerShell(`(Get-Process -Id ${pid}).StartTime.ToFileTimeUtc()`), powerShellEnvironment()) ||
    undefined,
};

export function parseProcesses(text: string): Listed[] {
  return [...text.matchAll(/^(\d+) (\d+) (\d+)$/gm)].map(([, pid, parent, fileTime = '0']) => ({
    pid: Number(pid),
    parent: Number(parent),
    leader: Number(parent),
    started: Number(BigInt(fileTime) / 10_000n - EPOCH_MS),
    tagged: false,
  }));
}

/** Always by force: without `/F`, taskkill only asks windows to close, and a console program has none. */
export function taskkillArguments(pids: number[]): string[] {
  return ['/T', '/F', ...pids.flatMap((pid) => ['/PID', `${pid}`])];
}
