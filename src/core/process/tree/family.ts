/** A live process, as the system lists it. */
export interface Listed {
  pid: number;
  parent: number;
  /** The pid that an orphan still points to: its session on Linux, its group on macOS, its parent on Windows. */
  leader: number;
  /** On the system's own clock. Together with `pid` it names one process for good. */
  started: number;
  tagged: boolean;
}

/** The child that we started. */
export interface Founder {
  pid: number;
  /** Until we have seen it exit, nothing else can have its pid. */
  exited: boolean;
  /** When it exited, where the system frees its pid although orphans still point to it. */
  freed?: number;
  /** For the child of a process that crashed, which may be alive: a later start is a stranger's. */
  bornBy?: number;
}

/**
 * Which of the listed processes are ours: the founder and its orphans, those with the tag, those seen
 * before (`known` maps pid to start), and whatever descends from any of them.
 */
export function familyOf(listed: Listed[], known: ReadonlyMap<number, number>, founder?: Founder): Listed[] {
  const stranger = founder?.exited
    ? listed.find(({ pid, started }) => pid === founder.pid && started > (founder.bornBy ?? -Infinity))
    : undefined;
  const isFounders = ({ pid, leader, started }: Listed): boolean => {
    if (!founder) return false;
    if (pid === founder.pid) return !stranger;
    if (leader !== founder.pid) return false;
    return started < (stranger?.started ?? Infinity) && started <= (founder.freed ?? Infinity);
  };
  const family = new Set(
    listed.filter((one) => one.tagged || known.get(one.pid) === one.started || isFounders(one)),
  );
  // Iterating a Set also visits what is added on the way.
  for (const elder of family) {
    for (const one of listed) {
      const pointsToElder = one.parent === elder.pid || one.leader === elder.pid;
      if (pointsToElder && one.started >= elder.started) family.add(one);
    }
  }
  return [...family];
}

/** Leaves out a process and its ancestors. */
export function withoutLineOf(pid: number, listed: Listed[]): Listed[] {
  const rest = new Map(listed.map((one) => [one.pid, one]));
  for (let one = rest.get(pid); one; one = rest.get(one.parent)) rest.delete(one.pid);
  return [...rest.values()];
}
