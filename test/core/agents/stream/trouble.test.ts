import assert from 'node:assert/strict';
import { diagnose } from '../../../../src/core/agents/stream/trouble';

const at = (day, hour, minute, second = 0) => new Date(2026, 11, day, hour, minute, second).getTime();
const NOW = at(25, 22, 0);

describe('diagnosing a failure', () => {
  const CAUSES = [
    [{ status: 429 }, 'usage-limit'],
    [{ status: 529, text: 'rate limit' }, 'unavailable'],
    [{ text: 'unexpected status 401 Unauthorized' }, 'logged-out'],
    [{ text: 'Your access token could not be refreshed. Please log out and sign in again.' }, 'logged-out'],
    [{ status: 400, text: 'API key not valid. Please pass a valid API key.' }, 'logged-out'],
    [{ status: 400, text: 'Credit balance is too low' }, 'usage-limit'],
    [{ text: 'Error: Model "gpt-0" from --model flag is not available.' }, 'unknown-model'],
    [
      { text: "The 'gpt-0' model is not supported when using Codex with a ChatGPT account." },
      'unknown-model',
    ],
    [{ text: "We're currently experiencing high demand" }, 'unavailable'],
    [{ text: 'RetriableError: Connection stalled' }, 'unavailable'],
    [{ text: 'Error: RetriableError: [canceled] http/2 stream closed' }, 'unavailable'],
    [{ text: 'T: [resource_exhausted] Error' }, 'unavailable'],
    [{ text: 'connect ENETUNREACH' }, 'unavailable'],
    [{ text: '502 Bad Gateway' }, 'unavailable'],
    [{ status: 408 }, 'unavailable'],
    [{ text: 'NonRetriableError: [resource_exhausted] Connection stalled' }, 'crashed'],
    [{ text: "NonRetriableError: You've hit your usage limit" }, 'usage-limit'],
    [{ text: 'ActionRequiredError: FREE_USER_USAGE_LIMIT' }, 'usage-limit'],
    [{ text: 'Error authenticating: IneligibleTierError: No quota for this client' }, 'logged-out'],
    [{ text: "error: unknown option '--trust'" }, 'refused'],
    [{ status: 400, text: 'Prompt is too long' }, undefined],
    [{ text: 'EDQUOT: disk quota exceeded, write' }, undefined],
    [{ text: 'TypeError at line 429' }, undefined],
    [{}, undefined],
  ];
  for (const [trouble, kind] of CAUSES) {
    it(`reads ${JSON.stringify(trouble)} as ${kind ?? 'unknown'}`, () =>
      assert.equal(diagnose(trouble, NOW)?.kind, kind));
  }

  const RESETS = [
    ['Try again at 11:27 PM.', at(25, 23, 28)],
    ['Try again at 12:05 AM.', at(26, 0, 6)],
    ['Try again at 9:58\u202fPM.', at(25, 21, 59)],
    ['or try again at Dec 28th, 2026 12:30 PM.', at(28, 12, 31)],
    ['Try again in 2 days 1 hour 5 minutes.', at(27, 23, 5)],
    ['Your quota will reset after 1h2m3s.', at(25, 23, 2, 3)],
    ['Please retry in 12.5s.', NOW + 12_500],
    ['It resets when your monthly cycle ends on 12/31/2026.', at(31, 0, 0)],
    ['It resets when your monthly cycle ends on 12/25/2026.', undefined],
    ['Try again later.', undefined],
  ];
  for (const [text, resetsAt] of RESETS) {
    it(`finds the reset in "${text}"`, () => {
      assert.deepEqual(diagnose({ text: `You’ve hit your usage limit. ${text}` }, NOW), {
        kind: 'usage-limit',
        resetsAt,
      });
    });
  }
});
