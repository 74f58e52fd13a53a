import assert from 'node:assert/strict';
import { quickProject, writesOwnFile } from '../parallel/project';
import { agentCalls, nodeProject, ralph, status } from '../support/cli';

const proposal = [
  { id: 'search', title: '検索ページ', acceptanceCriteria: ['It finds orders'], verify: 'test -f search.js' },
];
const planner = { plan: [{ say: JSON.stringify(proposal) }] };
const titles = (project) => status(project).plan.stories.map(({ title }) => title);

describe('ralph-loop init', () => {
  it('writes what is missing, and never overwrites', async () => {
    const project = nodeProject({ files: { '.ralph': null, 'AGENTS.md': 'Mine\n' } });
    const first = await ralph(project, ['init']);
    assert.equal(first.code, 0, first.output);
    assert.match(
      first.stdout,
      /Written +\.ralph\/config\.json[^]*Kept as it is +AGENTS\.md[^]*npm (run )?test[^]*No agent was found/,
    );
    const config = project.read('.ralph/config.json');
    assert.match((await ralph(project, ['init', '--agent', 'claude'])).stdout, /options were not saved/);
    assert.deepEqual([project.read('.ralph/config.json'), project.read('AGENTS.md')], [config, 'Mine\n']);
  });

  for (const [what, edit, flags] of [
    ['commits its AGENTS.md with the first story', '', []],
    ['commits its AGENTS.md from a worktree', '', ['--worktree']],
    ['leaves its AGENTS.md to the user who has edited it', '- Mine\n', []],
  ]) {
    it(what, async () => {
      const project = quickProject({ stories: ['a'], turns: writesOwnFile });
      await ralph(project, ['init']);
      project.write({ 'AGENTS.md': project.read('AGENTS.md') + edit });
      const outputs = [await ralph(project, ['run', ...flags]), await ralph(project, ['finish', '--merge'])];
      assert.deepEqual(
        outputs.map(({ code, output }) => [code, /AGENTS|not committed/.test(output)]),
        outputs.map(() => [0, edit !== '']),
      );
      assert.equal(project.git('status', '--porcelain'), edit && '?? AGENTS.md');
    });
  }

  it('sets up the package that it is run in, and goes on from the plan that is there', async () => {
    const files = { '.ralph': null, 'api/package.json': { scripts: { lint: 'eslint' } }, 'api/a.js': '' };
    const project = nodeProject({ files });
    const inPackage = async () => (await ralph(project, ['init'], { cwd: 'api' })).stdout;
    assert.match(await inPackage(), /Verifier +npm run lint\n[^]*Draft stories/);
    assert.deepEqual([project.exists('api/.ralph'), project.exists('.ralph')], [true, false]);
    project.write({ 'api/prd.json': [{ title: 'A' }] });
    assert.match(await inPackage(), /Start the loop: +ralph-loop run/);
  });
});

describe('ralph-loop plan', () => {
  it('shows the draft, and without a terminal adds it to the plan', async () => {
    const project = nodeProject({ stories: ['a'], turns: planner });
    const { code, output } = await ralph(project, ['plan', 'Describe search in README.md']);
    assert.equal(code, 0, output);
    assert.match(
      output,
      /search 検索ページ\n +verify test -f search\.js\n +- It finds orders[^]*added to \.ralph\/prd\.json: 1/,
    );
    assert.doesNotMatch(output, /acceptanceCriteria/);
    assert.match(agentCalls(project)[0].prompt, /Describe search in README\.md/);
    assert.deepEqual(titles(project), ['Story a', '検索ページ']);
  });

  it('reads the goal from a Markdown file, and refuses one that is not there', async () => {
    const project = nodeProject({ turns: planner, files: { 'my goal.md': '# Search\nBy customer.\n' } });
    for (const args of [['goal.md'], [], ['Search', '--from-problems']]) {
      assert.equal((await ralph(project, ['plan', ...args])).code, 2);
    }
    assert.equal((await ralph(project, ['plan', 'my goal.md'])).code, 0);
    assert.deepEqual(
      agentCalls(project).map(({ prompt }) => prompt.includes('By customer.')),
      [true],
    );
  });

  it('makes a story of each file with problems, with no agent', async () => {
    const project = nodeProject({
      files: { 'a.js': '// OLD', 'b.js': '// OLD' },
      config: { verifiers: [{ absent: 'OLD', in: ['*.js'] }] },
    });
    const { code, output } = await ralph(project, ['plan', '--from-problems']);
    assert.deepEqual([code, agentCalls(project)], [0, []], output);
    assert.match(titles(project).join('\n'), /^.*a\.js.*\n.*b\.js.*$/);
  });
});

describe('ralph-loop doctor', () => {
  it('counts the warnings of a green verifier', async () => {
    const project = nodeProject({ config: { verifiers: ['echo "add.js:1:1: warning: Unused"'] } });
    assert.match((await ralph(project, ['doctor'])).stdout, /Warnings: 1\.\n.*--from-problems/);
  });

  it('passes a sound project, and exits 2 with the remedy for a broken one', async () => {
    const project = nodeProject({ stories: ['a'] });
    const sound = await ralph(project, ['doctor']);
    assert.equal(sound.code, 0, sound.output);
    assert.match(sound.stdout, /✓ Git[^]*✓ Plan[^]*node --test[^]*A loop can start/);
    const broken = await ralph(project.write({ '.ralph/config.json': { modle: 'x' } }), ['doctor']);
    assert.equal(broken.code, 2);
    assert.match(broken.stdout, /✗ Configuration .*config\.json:2[^]*"model"/);
  });
});
