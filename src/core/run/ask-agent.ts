import type { Usage } from '../agents/reply';
import { onlyReads } from '../agents/task';
import { addUsage } from '../agents/usage';
import type { Config } from '../config/config';
import type { Begun } from '../journal/attempt';
import { newLog } from '../journal/logs';
import { takeUp } from '../verify/baseline';
import type { Task } from '../verify/task';
import type { Candidate } from '../workspace/candidate';
import type { TurnAccess } from '../workspace/turn';
import type { AgentCall, Reply } from './agent-pool';
import type { Run } from './run';

/** What the agent may change in a turn on this task. A reviewer only reads. */
export function accessFor({ protect, allow }: Config, { story }: Task, role: AgentCall['role']): TurnAccess {
  if (role === 'work') return { protect, allow, mayChange: story?.mayChange ?? [] };
  return role === 'tests'
    ? { protect, allow, mayChange: [], onlyTests: true }
    : { protect, allow: [], mayChange: [] };
}

interface Question {
  role: AgentCall['role'];
  prompt: string;
  attempt: Pick<Begun, 'iteration' | 'ref'> & { log?: string };
}

/** One turn of an agent, between two snapshots. A usage limit or an outage is waited out between turns, where edits are the user's. */
export async function askAgent(
  run: Run,
  task: Task,
  { role, prompt, attempt: begun }: Question,
): Promise<{ reply: Reply; candidate: Candidate }> {
  const { config, journal, workspace, checker, agents } = run;
  const { iteration, ref } = begun;
  const verifiers = [...checker.verifiers, ...task.verify];
  const { root } = workspace.project;
  const call = {
    role,
    prompt,
    iteration,
    verifiers,
    root,
    story: task.story,
    attempt: workspace.notes.attempts + 1,
  };
  let usage: Usage = {};
  for (let log = role === 'work' ? begun.log : undefined; ; log = undefined) {
    const turn = await workspace.beginTurn(accessFor(config, task, role));
    const reply = await agents.call({ ...call, log: log ?? newLog(journal.dir, `${iteration}-${role}`) });
    const candidate = await workspace.endTurn(turn);
    await workspace.keep(ref);
    usage = addUsage(usage, reply.usage);
    if (!(await agents.waitOutAbsence(reply, role))) return { reply: { ...reply, usage }, candidate };
    run.limits.requireBudget();
    if (!onlyReads(role)) await takeUp(run, task);
  }
}
