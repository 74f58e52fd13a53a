import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Journal } from '../../../src/core/journal/journal';
import { journalFile } from '../../../src/core/journal/locate';
import { JournalReader } from '../../../src/core/journal/read';
import { Sandbox } from '../../support/sandbox';
import { projectOf } from '../git/project';

const story = { plan: 'prd.json', id: 'a', title: 'A' };
const texts = (entries) => entries.map(({ text }) => text);

describe('the journal', () => {
  let project, journal;
  beforeEach(() => {
    project = projectOf(new Sandbox().commit());
    journal = Journal.create(project).publish(project);
  });

  it('is read as it grows, a line only once it is whole', () => {
    const reader = new JournalReader(journal.dir);
    journal.inform('one');
    const line = Buffer.from('{"type":"notice","text":"二"}\n');
    fs.appendFileSync(journalFile(journal.dir), line.subarray(0, -4));
    assert.deepEqual(texts(reader.read()), ['one']);
    fs.appendFileSync(journalFile(journal.dir), line.subarray(-4));
    assert.deepEqual([texts(reader.read()), reader.read()], [['二'], []]);
  });

  for (const [what, tear] of Object.entries({ 'half a line': '{"type":"not', zeros: '\0\0\0' })) {
    it(`goes on after ${what} that a crash left`, () => {
      journal.inform('before');
      fs.appendFileSync(journalFile(journal.dir), tear);
      Journal.reopen(project).inform('after');
      assert.deepEqual(texts(new JournalReader(journal.dir).read()), ['before', 'after']);
    });
  }

  it('hands what it knows of a story to the next run, whatever its title by then', () => {
    journal.record({ type: 'story-moved', story, standing: { state: 'skipped' } });
    Journal.create(project).publish(project);
    const { ledger, id } = Journal.create(project);
    assert.notEqual(id, journal.id);
    assert.deepEqual(ledger.standing(story), { state: 'skipped' });
    assert.deepEqual(ledger.standing({ ...story, title: 'B' }), { state: 'skipped' });
    assert.equal(ledger.standing({ ...story, edition: 'next' }), undefined);
  });

  it('of a newer version is refused', () => {
    fs.writeFileSync(journalFile(journal.dir), '{"version":999}\n');
    assert.throws(() => Journal.reopen(project), /newer Ralph Loop/);
  });
});
