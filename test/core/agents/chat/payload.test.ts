import assert from 'node:assert/strict';
import fs from 'node:fs';
import { refuseGarbled } from '../../../../src/core/agents/chat/reply';
import { triage } from '../../../../src/core/agents/chat/triage';
import { CursorChat } from '../../../chat/chat';
import { inSandbox } from '../../../support/agent-call';
import { nodeProject, ralph, status } from '../../../support/cli';
import { Sandbox } from '../../../support/sandbox';

/** What Windows PowerShell makes of UTF-8 in Japan: each lead byte takes the next byte, whatever that is. */
function garble(json) {
  const read = (unit) => new TextDecoder('shift_jis').decode(Buffer.from(unit, 'latin1'));
  const text = Buffer.from(json)
    .toString('latin1')
    .replace(/[\x81-\x9f\xe0-\xfc][^]|[\x80-\xff]/g, (unit) =>
      /^[^\ufffd]$/.test(read(unit)) ? read(unit) : '・',
    );
  return `\ufeff${text}\r\n`;
}

const sent = (box, prompt, fields) =>
  JSON.stringify(
    new CursorChat(box).payload('beforeSubmitPrompt', { prompt: `/ralph-loop ${prompt}`, ...fields }),
  );

describe("Cursor's hook input on Japanese Windows", () => {
  let box;
  beforeEach(() => {
    box = new Sandbox();
    Object.assign(box.env, { TMPDIR: box.home, TEMP: box.home });
  });
  const save = (name, json) => box.write({ [`../home/cursor-hook-payload-${name}.json`]: json });
  const call = (input) => inSandbox(box, () => triage('cursor', Buffer.from(input), {}, box.root));

  const TASKS = [
    'テストを追加 --max-iterations 3',
    '表を直す',
    '完了',
    '"注文を直す" --completion-promise "完了！"',
    'Fix 注文 now',
  ];
  for (const task of TASKS) {
    it(`is read from Cursor's own file: ${task}`, async () => {
      save('other', sent(box, '別の仕事', { conversation_id: 'other' }));
      save('ours', sent(box, task));
      save('later', sent(box, '次の仕事', { generation_id: 'next' }));
      const read = await call(garble(sent(box, task)));
      assert.deepEqual([read.starts, refuseGarbled(read)], [task, undefined]);
    });

    it(`is refused without that file, and only if it is garbled: ${task}`, async () => {
      save('stale', sent(box, task));
      fs.utimesSync(box.path('../home/cursor-hook-payload-stale.json'), 1e9, 1e9);
      assert.match(refuseGarbled(await call(garble(sent(box, task)))).news, /garbled/);
      const whole = await call(`\ufeff${sent(box, task)}`);
      assert.deepEqual([whole.starts, refuseGarbled(whole)], [task, undefined]);
    });
  }

  it('is taken where only a path is garbled, and never blocks an ordinary message', async () => {
    const read = await call(garble(sent(box, 'Add tests', { transcript_path: 'C:/山田さん/chat.txt' })));
    assert.deepEqual([read.starts, refuseGarbled(read)], ['Add tests', undefined]);
    assert.equal(await call(garble(sent(box, '', { prompt: '表を直す' }))), 'No loop is active.');
  });

  it('tells the chat of a refusal, and else starts the loop with its cap', async () => {
    box = nodeProject({ config: { verifiers: ['true'] } });
    const json = sent(box, TASKS[0]);
    const hook = () =>
      ralph(box, ['hook', 'cursor'], { input: garble(json), env: { TMPDIR: box.home, TEMP: box.home } });
    assert.equal(JSON.parse((await hook()).stdout).continue, false);
    save('1', json);
    await hook();
    const { run } = status(box);
    assert.deepEqual([run.goal, run.maxIterations], ['テストを追加', 3]);
  });
});
