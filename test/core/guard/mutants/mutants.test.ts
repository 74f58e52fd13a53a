import assert from 'node:assert/strict';
import fs from 'node:fs';
import { transformSync } from 'esbuild';
import { mutantsOf, mutate, newLines } from '../../../../src/core/guard/mutants/mutants';

const mutantsIn = (files) => mutantsOf(files).map(({ mutant }) => mutant);
const whole = (path, text) => ({ path, text, lines: newLines('', text) });
const swaps = (path, text) => mutantsIn([whole(path, text)]).map(({ from, to }) => `${from}>${to}`);

describe('mutantsOf', () => {
  for (const [path, text, expected] of [
    ['a.js', 'exports.f = (x) => x + 1;', ['+>-', '1>2']],
    [
      'a.js',
      "const f = (x) => (x < 0 && !y ? 'less' : true);",
      ['<>>=', '&&>||', '!>', 'true>false', '0>1', 'less>xx'],
    ],
    ['a.js', 'function f(a) {\n  return a.map(g);\n}', ['return>void']],
    [
      'a.js',
      'const s = `${a + 1} items\\n`.toUpperCase() + "!";',
      ['+>-', '1>2', 'toUpperCase>toLowerCase', 'items>xx', '+>+ "xx" +'],
    ],
    ['a.js', "f(first + ' ' + last);", ['+>+ "xx" +', '+>+ "xx" +']],
    ['a.js', "s += '-';", ['+=>+= "xx" +']],
    ['a.js', 'f(`${first} ${last}`, `\\${a * b}`, "${a * b}");', ['${>xx${']],
    ['a.ts', "f(`${a ? `${b * c}` : 'none'}`);", ['*>/', '${>xx${', '${>xx${', 'none>xx']],
    ['a.py', 'f(f"{a * b:>10}{{1}}", "{a * b}", b"-" + c)', ['*>/', '{>xx{']],
    ['A.cs', 'F($"{a * b:N2}", "{0}");', ['*>/', '{>xx{']],
    ['a.js', "'use strict';\nconst a = require('a'), b = /1 + 2/; // 1 + 2\n/* a < b */ i++;", []],
    [
      'a.ts',
      "import {\n  a,\n} from './a';\nexport * from 'b';\ntype A =\n  | 'a'\n  | 1;\ninterface B {\n  c: true;\n}",
      [],
    ],
    ['a.ts', "function f(a: 'x' | 'y', b: Map<string, 1>): true {\n  g(a as 'x', b! * 2);\n}", ['2>3']],
    ['a.ts', "type A = {\n  /** 1 */\n  a: 'a';\n} & { b: 1 };\nf(2);", ['2>3']],
    ['a.py', '"""Module."""\nf(\n    "a"\n)', ['a>xx']],
    ['a.d.ts', 'export const a = 1;', []],
    [
      'a.py',
      'def f(a: "A", *, b=2) -> "B":\n    """Adds 1."""\n    return a is not b  # 1 + 2',
      ['is not>is', '2>3', 'return>_ ='],
    ],
    [
      'a.py',
      'from a import *\nB = Literal["b"]\nif __name__ == "__main__":\n    f(not a, f"{b} kg", c // d)',
      ['//>*', 'not >', 'kg>xx'],
    ],
    [
      'A.cs',
      '[Route("a")]\npublic List<int> F(int? a) => a! >= 2m ? G($"{a} yen") : H(@"c:\\", \'1\');',
      ['>=><', '2>3', 'yen>xx'],
    ],
    [
      'A.java',
      'import a.*;\n@Size(min = 1)\nList<A> f() { return g(x -> x % 2 == 0); }',
      ['%>*', '==>!=', '2>3', '0>1'],
    ],
    [
      'a.go',
      'import "fmt"\ntype A struct {\n\tB [4]int `json:"b"`\n}\nfunc f(a *A) { c <- a.n-1; g("%d kg") }',
      ['->+', '1>2', 'kg>xx'],
    ],
    [
      'a.rs',
      "fn f<'a, T: A + B>(a: [u8; 4]) -> bool { g(|| a.0 > 1) }\n#[cfg(test)]\nmod tests { fn t() { assert!(1 < 2); } }",
      ['>><=', '1>2'],
    ],
    ['test/a.js', 'f(1 + 2)', []],
    ['a.md', '1 + 2', []],
  ]) {
    it(`${path}: ${JSON.stringify(text.slice(0, 60))}`, () => {
      assert.deepEqual(swaps(path, text), expected);
      assert.deepEqual(swaps(path, text.replaceAll('\n', '\r\n')), expected);
    });
  }

  for (const [path, text, within] of [
    ['a.js', 'exports.total = (a) => a * b;', 'total'],
    ['a.ts', 'class A {\n  async total(a: A): B {\n    if (a) {\n      b *= a;\n    }\n  }\n}', 'total'],
    ['a.js', 'function other() {}\nb *= a;', undefined],
    ['a.py', 'def total(\n    a,\n):\n    b *= a', 'total'],
    ['A.cs', 'public int Total(int a)\n{\n    b *= a;\n}', 'Total'],
    ['a.go', 'func (c *Cart) Total() {\n\tb *= a\n}', 'Total'],
    ['a.rs', 'pub fn total() {\n    b *= a;\n}', 'total'],
  ]) {
    it(`names the function ${within} in ${path}`, () =>
      assert.equal(mutantsIn([whole(path, text)])[0].within, within));
  }

  it("keeps to the work's lines, and takes files and lines in turn", () => {
    const text = 'old(1 + 2);\nconsole.log(a + b);\nf(a + b, c - d);\ng(a < b);';
    const files = [
      { path: 'a.js', text, lines: newLines('  old(1 + 2);\r\n', text) },
      whole('b.js', "f('b');"),
    ];
    assert.deepEqual(
      mutantsIn(files).map(({ path, line, from }) => `${path}:${line} ${from}`),
      ['a.js:3 +', 'b.js:1 b', 'a.js:4 <', 'a.js:3 -', 'a.js:2 +'],
    );
  });

  it('leaves real source so that it still parses, and does something else', () => {
    const text = fs.readFileSync(require.resolve('../../../../src/core/checks/output/failure.ts'), 'utf8');
    const compile = (source) => transformSync(source, { loader: 'ts' }).code;
    const mutants = mutantsIn([whole('src/failure.ts', text)]);
    assert.ok(mutants.length > 20);
    for (const mutant of mutants) assert.notEqual(compile(mutate(text, mutant)), compile(text), mutant.line);
  });
});
