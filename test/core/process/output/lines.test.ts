import assert from 'node:assert/strict';
import fc from 'fast-check';
import { LineBuffer, MAX_LINE_BYTES } from '../../../../src/core/process/output/lines';
import { Secrets } from '../../../../src/core/process/secrets';

const SECRET = 'sk-Qq0Zz9Qq0Zz9';
const hex = (digits) => Buffer.from(digits, 'hex');

function read(bytes, size = 65536) {
  let text = '';
  const buffer = new LineBuffer(new Secrets({ API_KEY: SECRET }), (lines) => (text += lines));
  for (let at = 0; at < bytes.length; at += size) buffer.push(bytes.subarray(at, at + size));
  buffer.flush();
  return text;
}

describe('LineBuffer', () => {
  it('gives the same text wherever the chunks are cut', () => {
    const pieces = fc.array(fc.constantFrom('a', '警告', '😀', '\n', '\r', '\r\n', SECRET), {
      maxLength: 20,
    });
    const property = fc.property(pieces, fc.integer({ min: 1, max: 30 }), (parts, size) => {
      const text = parts.join('');
      assert.equal(read(Buffer.from(text), size), text.replace(/\r\n?/g, '\n').replaceAll(SECRET, '***'));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  for (const [what, bytes, expected] of [
    ['CP932 among UTF-8', Buffer.concat([hex('8c788d90955c0d0a'), Buffer.from('警告\n')]), '警告表\n警告\n'],
    ['a line of CP932 with a single kanji', hex('33208d730a31209562'), '3 行\n1 秒'],
    ['UTF-8 that is cut short', Buffer.from('テスト失敗').subarray(0, -1), 'テスト失\ufffd'],
    ['a byte that no encoding has', hex('61ff62'), 'a\ufffdb'],
  ]) {
    it(`reads ${what}`, () => assert.deepEqual([read(bytes), read(bytes, 1)], [expected, expected]));
  }

  it('keeps both ends of an over-long line, and the line after it', () => {
    const [long, next] = read(Buffer.from(`start${'あ😀'.repeat(1e6)}end\nnext`)).split('\n');
    assert.ok(Buffer.byteLength(long) <= MAX_LINE_BYTES && long.isWellFormed() && !long.includes('\ufffd'));
    assert.deepEqual([long.slice(0, 6), long.slice(-5), next], ['startあ', '😀end', 'next']);
  });

  it('shows no part of a secret where a line is cut', () => {
    assert.equal(/[QqZz09]/.test(read(Buffer.from(SECRET.repeat(400_000)))), false);
  });
});
