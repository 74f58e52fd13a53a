import assert from 'node:assert/strict';
import { plannerPrompt } from '../../../../src/core/setup/draft/planner-prompt';
import { readProposal } from '../../../../src/core/setup/draft/proposal';

const LIST = '[{ "id": "A", "title": "Parse ] and ```" }, { "id": "B", "title": "Two" }]';
const existing = [{ id: 'old', title: 'Old' }];

describe('readProposal', () => {
  for (const [form, message] of [
    ['a bare list', LIST],
    ['a fence among prose', `It's [done].\n\`\`\`json\n${LIST}\n\`\`\`\nSee [1], or { "id": "x" }.`],
    ["another tool's shape", `{ "goals": ["g"], "userStories": ${LIST}, }`],
    ['priorities out of order', '[{"id":"B","title":"b","priority":2},{"id":"A","title":"a","priority":1}]'],
    ['a dependency on the plan', '[{"id":"A","title":"a","dependsOn":["old"]},{"id":"B","title":"b"}]'],
  ]) {
    it(`reads ${form}`, () => {
      assert.deepEqual(
        readProposal(message, existing).stories.map(({ id }) => id),
        ['A', 'B'],
      );
    });
  }

  for (const [message, fault] of [
    [LIST.slice(0, -1), /ends too early/],
    ['[{"id":"A","title":"a"},{"id":"A","title":"b"}]', /used twice/],
    ['[{"id":"A","title":"a","dependsOn":["Z"]}]', /"Z"/],
    ['[{"id":"A","title":"a","dependsOn":["A"]}]', /cycle/],
    ['[{"id":"A"}]', /no title/],
  ]) {
    it(`finds the fault ${fault}`, () => assert.match(readProposal(message, existing).fault, fault));
  }

  for (const [verify, expected] of [
    [
      'grep -q "a && b" A.md && test -f b && cd c && make',
      ['grep -q "a && b" A.md', 'test -f b', 'cd c && make'],
    ],
    ['grep -q a A.md && grep -q b A.md'],
    ['test -f a && make || make b'],
    ['make && make test'],
  ]) {
    it(`${expected ? 'splits' : 'keeps'} the verify ${verify}`, () => {
      const [story] = readProposal(JSON.stringify([{ title: 'A', verify }]), []).stories;
      assert.deepEqual(
        story.verify.map(({ run }) => run),
        expected ?? [verify],
      );
    });
  }

  it('finds nothing in a question, an empty list, or its own prompt', () => {
    const prompt = plannerPrompt({ goal: 'A goal', existing, verifiers: [] });
    for (const message of ['Which database?', '[]', '{ "stories": [] }', prompt]) {
      assert.equal(readProposal(message, existing), undefined);
    }
  });
});
