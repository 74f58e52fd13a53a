import assert from 'node:assert/strict';
import {
  addGuardrail,
  addLessons,
  EMPTY_PROGRESS,
  mergeProgress,
  newNotes,
  progressLine,
  readProgress,
  restoreRules,
  setNotesAside,
} from '../../../src/core/prompt/progress';

const line = progressLine({
  id: 'S1',
  title: '合計\n## x',
  what: 'done',
  date: new Date('2026-01-02T03:04:05Z'),
});

describe('the progress file', () => {
  it('gets one line for a story', () => assert.equal(line, '- 2026-01-02 03:04 S1 合計 ## x: done\n'));

  it('says nothing when it is new', () => {
    assert.deepEqual(readProgress(EMPTY_PROGRESS), { guardrails: '', lessons: [], tail: '' });
  });

  it('keeps its guardrails however long the log grows', () => {
    const { guardrails, tail } = readProgress(`${addGuardrail('', 'Use UTC')}${line.repeat(500)}last\n`);
    assert.equal(guardrails, '- Use UTC');
    assert.equal(tail.split('\n').length, 40);
    assert.match(tail, /last$/);
  });

  it("keeps another tool's codebase patterns like guardrails", () => {
    const theirs = `## Codebase Patterns\r\n- Use sql<T>\r\n\r\n## US-1\r\n${'- learnt\r\n'.repeat(500)}`;
    assert.equal(readProgress(addGuardrail(theirs, 'Use UTC')).guardrails, '- Use UTC\n- Use sql<T>');
  });

  for (const text of ['', 'Notes\n', EMPTY_PROGRESS + line, '## Log\r\n']) {
    it(`keeps each lesson once, apart from the log, in ${JSON.stringify(text)}`, () => {
      const added = addLessons(addLessons(text, ['A', '## B\nb']), ['A', 'C']);
      const { lessons, tail } = readProgress(`${added}a note\n`);
      assert.deepEqual(lessons, ['A', '## B b', 'C']);
      assert.equal(tail.replace(/\s+/g, ' '), `${readProgress(text).tail} a note`.trim());
      assert.deepEqual(readProgress(restoreRules(added, 'Rewritten\n')).lessons, lessons);
    });
  }

  it('keeps the notes of a rejected attempt where no prompt reads them, also those of a job', () => {
    const before = EMPTY_PROGRESS + line;
    const written = `${before}## S2 is finished\nAll works\n`;
    const job = `${addLessons(setNotesAside(written, newNotes(before, written)), ['Use UTC'])}Later\n`;
    for (const text of [job, mergeProgress(before, before, job)]) {
      assert.match(text, /> ## S2 is finished\n> All works/);
      assert.deepEqual(readProgress(text), { guardrails: '', lessons: ['Use UTC'], tail: `${line}Later` });
    }
  });

  for (const text of ['', 'Notes\n', '\uFEFF## Guardrails\r\n\r\n## Notes\r\nNotes\r\n', '## guardrails']) {
    it(`takes each rule once, apart from the log, in ${JSON.stringify(text)}`, () => {
      const added = ['A', 'B\nb', 'A'].reduce(addGuardrail, text);
      const { guardrails, tail } = readProgress(`${added}a note\n`);
      assert.equal(guardrails, '- A\n- B b');
      assert.match(tail, text.includes('Notes') ? /Notes[^]*a note/ : /a note/);
      if (text.includes('\r')) assert.doesNotMatch(added, /[^\r]\n/);
    });
  }
});
