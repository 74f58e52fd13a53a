import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { ralph, scriptAgent, status } from '../../support/cli';
import { Sandbox } from '../../support/sandbox';
import { needs } from '../../support/toolchains';

/** What `pip install -e` leaves in site-packages for the package `calc` in `folder`. */
const INSTALLS = {
  'a path file': (folder) => ({ 'calc.pth': `${folder}\n` }),
  "setuptools' finder": (folder) => ({
    'calc.pth': 'import __editable___calc_finder\n',
    '__editable___calc_finder.py': [
      'import importlib.util, sys',
      `MAPPING = {'calc': ${JSON.stringify(`${folder}/calc`)}}`,
      'def find_spec(name, path, target=None):',
      "    return importlib.util.spec_from_file_location(name, MAPPING[name] + '/__init__.py') if name in MAPPING else None",
      'sys.meta_path.append(sys.modules[__name__])\n',
    ].join('\n'),
  }),
};

describe("a Python project that is installed from the user's folder", () => {
  const pytest = needs('pytest');

  for (const [name, install] of Object.entries(INSTALLS)) {
    it(`is imported from the worktree, in spite of ${name}`, async () => {
      const sandbox = pytest.addTo(new Sandbox());
      const options = { env: sandbox.env, encoding: 'utf8' };
      const site = execFileSync('python', ['-m', 'site', '--user-site'], options).trim();
      for (const [file, text] of Object.entries(install(sandbox.path('src'))))
        sandbox.write({ [`../home/${site.slice(sandbox.home.length)}/${file}`]: text });
      const sets = (value) => ({ 'src/calc/__init__.py': `value = ${value}\n` });
      const agent = scriptAgent(sandbox, {
        breaks: [{ write: sets(-1) }],
        mends: [{ write: sets(2), sh: 'python -B -c "import calc; assert calc.value == 2" && touch saw-it' }],
      });
      const asserts = (what) => `python -c "import calc; assert calc.value ${what}"`;
      sandbox.write({
        ...sets(1),
        'pyproject.toml': '',
        '.ralph/config.json': { agent, verifiers: [asserts('> 0')], maxAttempts: 1 },
        '.ralph/prd.json': [
          { id: 'breaks', title: 'Break it', passes: false },
          { id: 'mends', title: 'Make it 2', passes: false, verify: asserts('== 2') },
        ],
      });

      const { output } = await ralph(sandbox.commit(), ['run', '--worktree']);
      const { run, plan } = await status(sandbox);
      assert.deepEqual(
        plan.stories.map(({ state, evidence }) => evidence ?? state),
        ['parked', 'proven'],
        output,
      );
      assert.equal(sandbox.git('ls-tree', '--name-only', run.branch, 'saw-it'), 'saw-it');
    });
  }
});
