import assert from 'node:assert/strict';
import { appendText, decodeText, editText } from '../../../src/core/text/decode';

const SHIFT_JIS = { 表: '955c', を: '82f0', 直: '92bc', す: '82b7' };
const shiftJis = (text) =>
  Buffer.concat(
    [...text].map((each) => (SHIFT_JIS[each] ? Buffer.from(SHIFT_JIS[each], 'hex') : Buffer.from(each))),
  );

describe('a text file', () => {
  const encodings = {
    'UTF-8': (text) => Buffer.from(text),
    'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
    'UTF-16 LE': (text) => Buffer.from(text, 'utf16le'),
    'UTF-16 LE with a mark': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'UTF-16 BE': (text) => Buffer.from(text, 'utf16le').swap16(),
    'UTF-16 BE with a mark': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    'Shift-JIS': shiftJis,
  };
  for (const [name, encode] of Object.entries(encodings)) {
    it(`in ${name} is read, and keeps its encoding and line ends`, () => {
      const file = encode('# 表を直す\r\nmixed\nlast');
      assert.equal(decodeText(file), '# 表を直す\r\nmixed\nlast');
      assert.deepEqual(appendText(file, '表\n'), encode('# 表を直す\r\nmixed\nlast\r\n表\r\n'));
      assert.deepEqual(
        editText(file, (text) => text.replace('す\n', 'す\nnew\n')),
        encode('# 表を直す\r\nnew\r\nmixed\nlast'),
      );
    });
  }

  it('in Windows-1252 is not taken for Shift-JIS', () => {
    assert.equal(decodeText(Buffer.from('\xe9l\xe9ments, it\x92s', 'latin1')), 'éléments, it’s');
  });

  it('becomes UTF-8 rather than lose a character', () => {
    assert.equal(appendText(shiftJis('直す\r\n'), '✅\n').toString(), '\ufeff直す\r\n✅\r\n');
  });

  it('keeps the bytes that cannot be decoded', () => {
    const file = Buffer.from('cff0e8e2e5f20a', 'hex');
    assert.deepEqual(appendText(file, 'more\n'), Buffer.concat([file, Buffer.from('more\n')]));
  });
});
