import assert from 'node:assert/strict';
import { ADAPTERS } from '../../../src/core/agents/adapters';
import { agentFailure } from '../../../src/core/agents/failure';
import { inSandbox } from '../../support/agent-call';
import { Sandbox } from '../../support/sandbox';

describe("an agent's failure", () => {
  const CASES = [
    { kind: 'logged-out', code: 'login', says: /not logged in.*Its words.*Run "claude auth login"/ },
    {
      kind: 'logged-out',
      env: { ANTHROPIC_API_KEY: 'fake' },
      code: 'login',
      says: /Correct ANTHROPIC_API_KEY/,
    },
    { kind: 'logged-out', denied: ['npm ci'], code: 'login', says: /not logged in/ },
    { kind: 'unknown-model', code: 'agent', says: /Its words.*--model/ },
    { kind: 'logged-out', name: 'gemini', code: 'login', says: /Set GEMINI_API_KEY/ },
    { kind: 'refused', what: 'force', code: 'permissions', says: /Its words.*"restricted"/ },
    { kind: 'refused', what: 'headless', code: 'agent', says: /administrator/ },
    { kind: 'refused', what: 'option', code: 'agent', says: /Update it/ },
    { kind: 'usage-limit', code: 'agent', says: /fallbackAgent/ },
    { kind: 'unavailable', code: 'agent', says: /network/ },
    { kind: 'timed-out', code: 'agent', says: /agentTimeoutSeconds/ },
    { kind: 'crashed', code: 'agent', says: /Its words/ },
    { kind: 'finished', denied: ['npm ci'], code: 'permissions', says: /npm ci.*agentArgs/ },
    {
      kind: 'finished',
      denied: ['npm ci'],
      permissions: 'restricted',
      code: 'permissions',
      says: /"permissions": "full"/,
    },
  ];
  for (const { code, says, ...given } of CASES) {
    it(`names the cause and the remedy of ${JSON.stringify(given)}`, async () => {
      const { kind, what, name = 'claude', denied = [], permissions = 'full', env = {} } = given;
      const agent = { name, choice: name, adapter: ADAPTERS[name] };
      const sandbox = new Sandbox();
      Object.assign(sandbox.env, env);
      const failure = await inSandbox(sandbox, () =>
        agentFailure(agent, { outcome: { kind, what }, detail: 'Its\nwords', denied }, permissions),
      );
      assert.equal(failure.code, code);
      assert.match(`${failure.message} ${failure.remedy}`, says);
    });
  }
});
