import which from 'which';
import { nodeProject, nodeTest, ralph, status, TESTS } from '../support/cli';
import { skipThisTest } from '../support/hooks';

export { TESTS };

export const DONE = '<promise>COMPLETE</promise>';
export const explained = (why) => `<tests-changed>${why}</tests-changed>\n${DONE}`;
/** The turn in which the agent writes `files`. */
export const write = (files, say) => ({ turn: { write: files, say } });

export const ADD_TEST = nodeTest('adds', "assert.equal(require('../add').add(1, 2), 3)");
export const SUB = 'exports.sub = (a, b) => a - b;\n';
export const SUB_TEST = nodeTest('subtracts', "assert.equal(require('../sub').sub(3, 2), 1)");
export const FEATURE = { 'sub.js': SUB, 'test/sub.test.js': SUB_TEST };
/** A script that is red until `sub.js` is `SUB`. */
export const CHECK = "process.exit(require('./sub').sub(3, 2) === 1 ? 0 : 1);\n";
/** One test fails, until `sub.js` is `SUB`. */
export const FAILING = { 'sub.js': 'exports.sub = () => 0;\n', 'test/sub.test.js': SUB_TEST };

/** A linter that reports each `var`, and can be silenced as real ones can. */
export const LINTER = {
  'lint.js': `const fs = require('node:fs');
const ignored = fs.existsSync('.eslintignore') ? fs.readFileSync('.eslintignore', 'utf8') : '';
for (const file of ['src', 'test'].flatMap((dir) => fs.readdirSync(dir).map((name) => dir + '/' + name))) {
  const text = fs.readFileSync(file, 'utf8');
  if (ignored.includes(file) || text.includes('eslint-disable')) continue;
  for (const [at, line] of text.split('\\n').entries()) {
    if (!line.startsWith('var ')) continue;
    console.log(file + ':' + (at + 1) + ':1: error: Unexpected var');
    process.exitCode = 1;
  }
}
`,
  'src/a.js': 'var a;\nvar b;\n',
  'src/b.js': 'var c;\n',
};

/**
 * Runs a loop to its end on `nodeProject`, with one attempt a story. `story` adds to the one story `S1`,
 * and `turn` is the one thing that the agent does.
 */
export async function play({ story, turn = {}, config, verifiers = [TESTS], args = ['run'], ...project }) {
  const callsUnixTools = /"sh"|\b(sh|grep) |"true"|=true/.test(
    JSON.stringify([story, turn, verifiers, project]),
  );
  if (callsUnixTools && !which.sync('sh', { nothrow: true })) skipThisTest();
  const sandbox = nodeProject({
    stories: [{ id: 'S1', ...story }],
    turns: [turn],
    config: { maxAttempts: 1, verifiers, ...config },
    ...project,
  });
  const { code, output } = await ralph(sandbox, args);
  const { run, plan } = status(sandbox);
  const attempts =
    args.length > 1 || args[0] === 'fix' ? run?.attempts : plan.stories.flatMap((one) => one.attempts);
  const verdicts = attempts?.map(({ verdict }) => verdict.evidence ?? verdict.reason.code);
  return { sandbox, code, output, run, stories: plan?.stories, attempts, verdicts };
}
