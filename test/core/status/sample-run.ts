/** Builders for the journal's values, in which a test names only what matters to it. */
export const facts = (own = {}) => ({
  id: 'r1',
  kind: 'stories',
  root: '/project',
  plan: '.ralph/prd.json',
  agent: 'claude',
  permissions: 'full',
  verifiers: ['npm test'],
  maxIterations: 20,
  jobs: 1,
  worktree: false,
  ...own,
});

export const attempt = (own = {}) => ({
  run: 'r1',
  iteration: 1,
  attempt: 1,
  verdict: { kind: 'accepted', evidence: 'proven' },
  checks: [],
  findings: [],
  message: '',
  usage: {},
  ms: 1000,
  log: '/logs/1',
  ref: 'refs/ralph/r1/1',
  ...own,
});

export const rejected = (code, ...details) => ({ kind: 'rejected', reason: { code, details } });
