import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { orNothing } from '../../error';
import { hasTag } from '../environment';
import type { Listed } from '../tree/family';
import { type Search, sendSignal, type System } from './system';

const MAX_PASSES = 5;
const MAX_EXEC_WAITS = 20;

type Stat = Omit<Listed, 'tagged'> & { state: string };

export const linux: System = {
  showsTags: true,
  watchMs: 1000,
  graceMs: 1500,
  birth: (pid) => readStat(pid)?.started ?? 0,
  pids,
  list,
  signal: sendSignal,
  stamp(pid) {
    const stat = readStat(pid);
    if (!stat) return undefined;
    // Start times count from the boot, so they repeat after the next one.
    return isDead(stat) ? null : `${readProc('sys/kernel/random/boot_id')?.trim() ?? ''}:${stat.started}`;
  },
};

/** Reads `/proc/PID/stat`. The name in its brackets can hold anything, brackets too. */
export function parseStat(text: string): Stat {
  const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
  return {
    pid: parseInt(text),
    state: fields[0] ?? '',
    parent: Number(fields[1]),
    leader: Number(fields[3]),
    started: Number(fields[19]),
  };
}

async function list({ tag, since, skip }: Search): Promise<Listed[]> {
  const listed: Listed[] = [];
  const seen = new Set<number>();
  // A daemon forks and exits: when a process dies under our eyes, its child may be missing from this pass.
  for (let pass = 0, again = true; again && pass < MAX_PASSES; pass++) {
    again = false;
    for (const pid of pids().filter((one) => !skip?.has(one) && !seen.has(one))) {
      seen.add(pid);
      const stat = readStat(pid);
      if (stat && stat.started < since) continue;
      const environment = stat && !isDead(stat) ? await readEnvironment(pid) : undefined;
      if (!environment) again = true;
      if (stat && !isDead(stat)) listed.push({ ...stat, tagged: hasTag(environment ?? '', tag) });
    }
  }
  return listed;
}

/** The environment reads as empty for a moment while a process replaces its program. */
async function readEnvironment(pid: number): Promise<string | undefined> {
  for (let waits = 0; waits < MAX_EXEC_WAITS; waits++) {
    const environment = readProc(`${pid}/environ`);
    if (environment !== '') return environment;
    if (!/[RD]/.test(readStat(pid)?.state ?? '')) break;
    await setTimeout(2);
  }
  return readProc(`${pid}/environ`);
}

function pids(): number[] {
  return fs.readdirSync('/proc').map(Number).filter(Number.isInteger);
}

function isDead({ state }: Stat): boolean {
  return state === 'Z' || state === 'X';
}

function readStat(pid: number): Stat | undefined {
  const text = readProc(`${pid}/stat`);
  return text ? parseStat(text) : undefined;
}

/** Undefined if the process is gone, or another user's. */
function readProc(file: string): string | undefined {
  return orNothing(() => fs.readFileSync(`/proc/${file}`, 'utf8'));
}
