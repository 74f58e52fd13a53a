import assert from 'node:assert/strict';
import { judge } from '../../../src/core/verdict/judge';

export const story = (title, verify = []) => ({ aim: { kind: 'story', title, verify } });
export const changed = (...paths) => ({ changes: paths.map((path) => ({ path, kind: 'modified' })) });
export const verified = story('Work', ['test']);
/** The agent's tests are shown to depend on the change. */
export const shown = { proof: { shown: 'old-code' } };
export const testEdit = changed('test/a.js');

const USUAL = {
  ...story('Work'),
  ...changed('a.cs'),
  tolerated: [],
  suppressed: [],
  claimed: true,
  explained: false,
};

/** A row is the case, the baseline, the checks after the work, the evidence or reason, and any further facts. */
export function describeVerdicts(title, rows) {
  describe(title, () => {
    for (const [name, before, after, expected, more] of rows) {
      it(`${name}: ${expected}`, () => {
        const verdict = judge({ ...USUAL, baseline: [before].flat(), checks: [after].flat(), ...more });
        const code = verdict.evidence ?? verdict.reason.code;
        assert.equal(expected.startsWith('review ') ? `${verdict.kind} ${code}` : code, expected);
      });
    }
  });
}
