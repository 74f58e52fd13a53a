import { orNothing } from '../../error';
import { hasTag } from '../environment';
import type { Listed } from '../tree/family';
import { query, queryRecent } from './query';
import { sendSignal, type System } from './system';

/** `ps` writes dates in the user's language and zone unless told otherwise. */
const ENV = { LC_ALL: 'C', TZ: 'UTC' };
const ROW = /^ *(\d+) +(\d+) +(\d+) +(\S+) +(\w{3} \w{3} +\d+ [\d:]{8} \d{4})(.*)$/gm;

/** macOS and its relatives, through `ps`. */
export const bsd: System = {
  // The kernel withholds the environment of Apple's own programs, such as /bin/sh.
  showsTags: false,
  watchMs: 5000,
  graceMs: 1500,
  // `ps` gives whole seconds, and some count them from a boot time that is rounded too.
  birth: (_pid, spawnedAt) => spawnedAt - 2000,
  async list({ tag, since }) {
    const withEnvironment = process.platform === 'darwin' ? '-E' : '-e';
    const columns = ['pid=', 'ppid=', 'pgid=', 'stat=', 'lstart=', 'command='].flatMap((one) => ['-o', one]);
    const text = await query(['/bin/ps', '-axww', withEnvironment, ...columns], ENV);
    return text ? parsePs(text, tag).filter(({ started }) => started >= since) : undefined;
  },
  groupOf: (pid) => (orNothing(() => process.kill(-pid, 0)) ? -pid : undefined),
  signal: sendSignal,
  stamp: (pid) => parseStamp(queryRecent(['/bin/ps', '-o', 'stat=', '-o', 'lstart=', '-p', `${pid}`], ENV)),
};

export function parsePs(text: string, tag: string): Listed[] {
  return [...text.matchAll(ROW)]
    .filter((row) => !row[4]?.startsWith('Z'))
    .map(([, pid, parent, group, , date = '', command = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      leader: Number(group),
      started: Date.parse(`${date} UTC`),
      tagged: hasTag(command, tag),
    }));
}

export function parseStamp(text: string): string | null | undefined {
  const [state, ...date] = text.trim().split(/\s+/);
  if (!state) return undefined;
  return state.startsWith('Z') ? null : date.join(' ');
}
