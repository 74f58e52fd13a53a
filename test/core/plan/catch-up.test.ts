import assert from 'node:assert/strict';
import { catchUp } from '../../../src/core/plan/catch-up';
import { setDone } from '../../../src/core/plan/edit';
import { parsePlan } from '../../../src/core/plan/read';
import { SAMPLES } from './formats/samples';

/** A checklist in which a capital is a done story. */
const text = (letters) =>
  [...letters].map((each) => `- [${/[A-Z]/.test(each) ? 'x' : ' '}] ${each.toLowerCase()}\n`).join('');
const plan = (letters) => parsePlan('/project/PRD.md', Buffer.from(text(letters)));

describe('catching an edit up with the loop', () => {
  for (const [what, base, edited, current, expected] of [
    ['keeps a tick that the editor missed', 'ab', 'ba', 'Ab', 'bA'],
    ['keeps an undo that the editor missed', 'Ab', 'Abc', 'ab', 'abc'],
    ['lets the user take a tick away', 'Ab', 'ab', 'AB', 'aB'],
    ['lets the user tick', 'ab', 'aB', 'ab', 'aB'],
    ['lets the user remove a story', 'ab', 'b', 'Ab', 'b'],
    ['keeps the stories that were added meanwhile', 'a', 'ab', 'aCd', 'abCd'],
  ]) {
    it(what, () =>
      assert.equal(catchUp(plan(edited), plan(base), plan(current)).bytes.toString(), text(expected)),
    );
  }

  for (const [tool, sample] of Object.entries(SAMPLES)) {
    it(`keeps a missed tick in a plan of ${tool}`, () => {
      const [base, edited] = [sample.text, `${sample.text}\n`].map((each) =>
        parsePlan(`/project/${sample.file}`, Buffer.from(each)),
      );
      const { id } = base.stories.find(({ done, skipped }) => !done && !skipped);
      const current = setDone(base, id, true);
      assert.equal(catchUp(edited, base, current).bytes.toString(), `${current.bytes}\n`);
    });
  }
});
