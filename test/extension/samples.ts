import { attempt as plainAttempt } from '../core/status/sample-run';

/** Statuses for the views' tests. Each takes what differs from the plainest one. */
export const ROOT = '/project';

export const story = (id, own = {}) => ({
  id,
  title: `Story ${id}`,
  state: 'open',
  evidence: null,
  facts: [],
  account: null,
  criteria: [],
  line: 1,
  attempts: [],
  ms: 0,
  usage: {},
  ...own,
});

export const attempt = (own = {}) =>
  plainAttempt({ run: 'run-1', ms: 2000, log: '/logs/agent.log', ref: 'refs/ralph/1', ...own });

export const run = (own = {}) => ({
  id: 'run-1',
  kind: 'stories',
  root: ROOT,
  agent: 'claude',
  verifiers: ['npm test'],
  state: own.outcome ? 'finished' : 'running',
  outcome: null,
  iteration: 3,
  maxIterations: 20,
  startedAt: 0,
  updatedAt: 0,
  active: [],
  usage: {},
  points: [],
  attempts: [],
  tolerated: [],
  warnings: [],
  gateFailures: [],
  ...own,
});

export const rootWith = ({ root = ROOT, stories, runs = [], ...rest } = {}) => ({
  root,
  status: {
    run: runs[0] ?? null,
    runs,
    plan: stories ? { path: 'prd.json', stories, warnings: [] } : null,
    ...rest,
  },
});
