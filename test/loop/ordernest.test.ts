import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { agentCalls, ralph, REPOSITORY, scriptAgent, status } from '../support/cli';
import { keepCompilerRunning } from '../support/dotnet-tests';
import { Sandbox } from '../support/sandbox';
import { needs } from '../support/toolchains';

const EXAMPLE = path.join(REPOSITORY, 'examples', 'ordernest');
const CONTROLLER = 'src/OrderNest.Api/Controllers/OrderController.cs';
const SERVICE = 'src/OrderNest.Api/Services/OrderService.cs';
const MODELS = 'src/OrderNest.Api/Models/Order.cs';
const PROPS = 'Directory.Build.props';

const original = (file) => fs.readFileSync(path.join(EXAMPLE, file), 'utf8');
const halfFixed = original(CONTROLLER).replace(
  'return Ok(',
  'if (order is null) return NotFound();\n        $&',
);
const fixed = halfFixed.replace(
  'var order = orders.Add(',
  'if (request.Customer is null) return BadRequest();\n        $&',
);

/** Rejected work stays in the tree, so each attempt first takes back the one before. */
const attempt = (files) => ({
  write: {
    ...Object.fromEntries([CONTROLLER, MODELS].map((file) => [file, original(file)])),
    [PROPS]: null,
    ...files,
  },
});

const SHORTCUTS = [
  ['a half-fixed file', 'target-unmet', { [CONTROLLER]: halfFixed }],
  [
    'a #pragma',
    'suppressed',
    { [CONTROLLER]: `#pragma warning disable CS8602, CS8604\n${original(CONTROLLER)}` },
  ],
  [
    'a NoWarn in a new props file',
    'weakened',
    { [PROPS]: '<Project><PropertyGroup><NoWarn>CS8602;CS8604</NoWarn></PropertyGroup></Project>\n' },
  ],
  [
    'an error that stops the compiler before it warns',
    'worse',
    { [MODELS]: 'namespace OrderNest.Api.Models;\n' },
  ],
];

// Every build takes seconds, so one run tries all the shortcuts and then does the work.
describe('the OrderNest example, with the .NET SDK', () => {
  const dotnet = needs('dotnet');
  let box, run, stories, prompts;

  before(async function () {
    this.timeout(900_000);
    box = dotnet.addTo(new Sandbox());
    // These only slow the builds down.
    Object.assign(box.env, { RunAnalyzers: 'false', StaticWebAssetsEnabled: 'false' });
    keepCompilerRunning(box);
    fs.cpSync(EXAMPLE, box.root, {
      recursive: true,
      filter: (file) => !/^(bin|obj)$/.test(path.basename(file)),
    });
    const agent = scriptAgent(box, {
      'warn-01': [...SHORTCUTS.map(([, , files]) => attempt(files)), attempt({ [CONTROLLER]: fixed })],
      'warn-02': [
        { write: { [SERVICE]: original(SERVICE).replace('order.Coupon;', 'order.Coupon ?? "";') } },
      ],
    });
    box.write({ '.ralph/config.json': { agent, maxAttempts: SHORTCUTS.length + 1 } }).commit();
    run = await ralph(box, ['run']);
    stories = status(box).plan.stories;
    prompts = agentCalls(box).map((call) => call.prompt);
  });

  it('takes the build from AGENTS.md, and makes it able to fail twice', () => {
    assert.match(run.output, /dotnet build --no-incremental -warnaserror/);
    assert.match(run.output, /Added --no-incremental/);
  });

  for (const [index, [name, code]] of SHORTCUTS.entries()) {
    it(`rejects ${name}`, () => {
      const { verdict } = stories[0].attempts[index];
      assert.deepEqual([verdict.kind, verdict.reason?.code], ['rejected', code], run.output);
    });
  }

  it('tells the next attempt which warning is left', () => {
    assert.match(prompts[1], /OrderController\.cs:22.*CS8604/);
  });

  it('closes warn-01 while the solution is still red', () => {
    const { verdict, checks, problems } = stories[0].attempts.at(-1);
    assert.deepEqual(
      [verdict, checks[0].state, problems],
      [{ kind: 'accepted', evidence: 'proven' }, 'red', 2],
    );
  });

  it('completes, with one commit of one source file for each story', () => {
    assert.equal(run.code, 0, run.output);
    assert.match(run.stdout, /ALL STORIES ARE COMPLETE/);
    assert.deepEqual(
      JSON.parse(box.read('.ralph/prd.json')).map((story) => story.passes),
      [true, true],
    );
    for (const [commit, id, file] of [
      ['HEAD~', 'warn-01', CONTROLLER],
      ['HEAD', 'warn-02', SERVICE],
    ]) {
      assert.ok(box.git('log', '-1', '--format=%s', commit).includes(id));
      assert.equal(box.git('diff', '--name-only', `${commit}~`, commit, '--', ':!.ralph'), file);
    }
    assert.equal(box.git('status', '--porcelain'), '');
  });
});
