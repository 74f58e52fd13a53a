import assert from 'node:assert/strict';
import { FEATURE } from '../loop/play';
import { nodeProject, printedStatus, ralph } from '../support/cli';
import { Sandbox } from '../support/sandbox';

const japanese = { env: { LANG: 'ja_JP.UTF-8' } };

/** The terminal column at which `text` starts. Kana and kanji take two. */
function columnOf(output, text) {
  const line = output.split('\n').find((each) => each.includes(text));
  assert.ok(line, `"${text}" is not in:\n${output}`);
  return line.slice(0, line.indexOf(text)).replace(/[\u3001-\u9fff]/g, '..').length;
}

function assertAligned(output, texts) {
  assert.equal(new Set(texts.map((text) => columnOf(output, text))).size, 1, output);
}

describe('the terminal in Japanese', () => {
  it('tells a run, its status and its report, and keeps what programs read in English', async () => {
    const sandbox = nodeProject({
      stories: [
        { id: '注文-1', title: '合計を計算する' },
        { id: 'S-2', title: 'Write the notes' },
      ],
      turns: {
        '注文-1': [{ write: FEATURE }],
        'S-2': [{ write: { 'notes.txt': 'Notes\n' } }],
      },
    });

    const run = await ralph(sandbox, ['run'], japanese);
    assert.equal(run.code, 0, run.output);
    assert.match(run.stdout, /イテレーション 1\/20 · 注文-1 合計を計算する/);
    assert.match(run.stdout, /ストーリー S-2 は完了しました/);
    assert.match(run.stdout, /^ALL STORIES ARE COMPLETE$/m);
    assertAligned(run.stdout, ['.ralph/prd.json', 'node --test', '20 イテレーション']);

    const { stdout: overview } = await ralph(sandbox, ['status'], japanese);
    assert.match(overview, /^完了 · ストーリー ループ/);
    assert.match(overview, /テスト済み 1 件.+申告のみ 1 件/);
    assertAligned(overview, ['注文-1', 'S-2']);
    assertAligned(overview, ['合計を計算する', 'Write the notes']);

    const { stdout: report } = await ralph(sandbox, ['report'], japanese);
    assert.match(report, /^## 申告のみ: 手で試してください/m);

    const json = await printedStatus(sandbox, [], japanese);
    assert.equal(json.run.outcome, 'complete');
    assert.deepEqual(
      json.plan.stories.map(({ state, evidence }) => `${state} ${evidence}`),
      ['done tested', 'done claimed'],
    );
  });

  it('gives the help', async () => {
    const { stdout } = await ralph(new Sandbox(), ['--help'], japanese);
    assert.match(stdout, /^使い方: ralph-loop/);
    assertAligned(stdout, ['バージョンを表示する', 'ストーリーをスキップする']);
  });

  it('gives the cause and the remedy of an error', async () => {
    const { code, stderr } = await ralph(new Sandbox(), ['run', '--max-iterations', 'x'], japanese);
    assert.equal(code, 2);
    assert.equal(
      stderr,
      'ralph-loop: --max-iterations に "x" は指定できません。\n1 以上の整数を指定してください。\n',
    );
  });

  for (const [env, heading] of [
    [{ LANG: 'ja_JP.UTF-8', RALPH_LANG: 'en' }, 'Usage:'],
    [{ LANG: 'en_US.UTF-8', RALPH_LANG: 'ja' }, '使い方:'],
    [{ LANG: 'ja_JP.UTF-8', LC_ALL: 'C' }, 'Usage:'],
    [{ LANG: 'fr_FR.UTF-8' }, 'Usage:'],
  ]) {
    it(`says "${heading}" with ${JSON.stringify(env)}`, async () => {
      const { stdout } = await ralph(new Sandbox(), ['--help'], { env });
      assert.equal(stdout.split(' ')[0], heading);
    });
  }
});
