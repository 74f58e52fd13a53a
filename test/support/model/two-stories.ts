import assert from 'node:assert/strict';
import { nodeProject, nodeTest, ralph, status } from '../cli';
import { TOKENS } from './server';

const OPERATORS = { subtract: '-', multiply: '*' };
const ANSWERS = { subtract: 3, multiply: 18 };

/** A plan of two stories, each with a check of its own that is red at the start. */
export function twoStories(agent) {
  const ids = Object.keys(OPERATORS);
  return nodeProject({
    stories: ids.map((id) => ({
      id,
      description: `Write ${id}.js now.`,
      verify: `node --test checks/${id}.js`,
    })),
    config: { agent },
    files: Object.fromEntries(
      ids.map((id) => [
        `checks/${id}.js`,
        nodeTest(id, `assert.equal(require('../${id}')(6, 3), ${ANSWERS[id]})`),
      ]),
    ),
  });
}

/** Has a real CLI work through `twoStories`. Its model's first claim is false. */
export async function completesTwoStories(cli, name) {
  const sandbox = twoStories(name);
  let conversations = 0;
  const model = await cli.connect(sandbox, ({ text, step }) => {
    const id = /Write (\w+)\.js now/.exec(text)[1];
    if (step === 0) conversations++;
    const claim = { say: `Wrote ${id}.js.\n<promise>COMPLETE</promise>` };
    if (conversations === 1) return claim;
    const content = `module.exports = (a, b) => a ${OPERATORS[id]} b;\n`;
    return (
      [{ write: sandbox.path(`${id}.js`), content }, { run: `node --test checks/${id}.js` }][step] ?? claim
    );
  });

  const { code, output } = await ralph(sandbox, ['run']);
  assert.equal(code, 0, output);
  assert.match(output, /subtract\.js[^]*node --test checks\/multiply\.js[^]*ALL STORIES ARE COMPLETE/);

  const { run, plan } = status(sandbox);
  assert.equal(run.iteration, 3);
  assert.deepEqual(
    plan.stories.map(({ state, evidence }) => `${state} ${evidence}`),
    ['done proven', 'done proven'],
  );
  assert.equal(run.usage.inputTokens, model.requests.length * TOKENS.input);
  assert.equal(plan.stories[1].usage.outputTokens, 3 * TOKENS.output);
  assert.match(sandbox.git('log', '-2', '--format=%s'), /multiply.*\n.*subtract/);
  assert.equal(sandbox.git('diff', '--name-only', 'main', '--', ':!.ralph'), 'multiply.js\nsubtract.js');
  assert.equal(sandbox.git('status', '--short'), '');
}
