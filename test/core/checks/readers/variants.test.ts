import assert from 'node:assert/strict';
import { outline, read } from './read';

describe('other versions and tools', () => {
  const cases = {
    'MSBuild with several nodes and frameworks': [
      `  2>/project/A.cs(3,9,3,12): warning CA1822: Mark as static [/project/A.csproj::TargetFramework=net8.0]
  3>/project/A.cs(3,9,3,12): warning CA1822: Mark as static [/project/A.csproj::TargetFramework=net9.0]
CSC : error CS5001: No entry point [/project/A.csproj]
/project/B.cs(1,7): error CS0246: The type 'X' could not be found [/project/B.csproj]`,
      [
        'warning CA1822 A.cs:3 [msbuild A.csproj]',
        'error CS5001 [msbuild A.csproj]',
        'error CS0246 B.cs:1 [msbuild B.csproj declarations] early',
      ],
    ],
    'Microsoft.Testing.Platform': [
      `Running tests from /project/bin/Shop.Tests.dll (net10.0|x64)
failed Adds (2, 3) (1s 220ms)
  Assert.AreEqual failed. Expected:<5>. Actual:<2>.
    at Shop.CartTests.Adds() in /_/tests/CartTests.cs:28

Test run summary: Failed!
  total: 3
  failed: 1
  succeeded: 2
  skipped: 0
  duration: 1s 400ms`,
      ['failed Adds (2, 3) @ tests/CartTests.cs:28', '2 passed, 1 failed, 0 skipped'],
    ],
    'Surefire 3': [
      `[ERROR] shop.CartTest.adds(int)[1] -- Time elapsed: 0.01 s <<< FAILURE!
\tat org.junit.jupiter.api.AssertEquals.failNotEqual(AssertEquals.java:197)
\tat shop.CartTest.adds(CartTest.java:9)`,
      ['failed shop.CartTest.adds(int)[1] @ shop/CartTest.java:9'],
    ],
    "pytest, with a separator in a case's values and a long diff": [
      `=== FAILURES ===\n___ test_x[a::b] ___\nE   assert 1\nE   Full diff:\n${'E   + 1\n'.repeat(99)}\ntest_a.py:4: AssertionError
=== short test summary info ===\nFAILED test_a.py::test_x[a::b] - assert 1`,
      ['failed test_a.py::test_x[a::b] @ test_a.py:4'],
    ],
    'Jest on Windows': [
      'FAIL test\\a.test.js (5.2 s)\n  √ adds (2 ms)\n  × rounds\n',
      ['passed test/a.test.js > adds', 'failed test/a.test.js > rounds'],
    ],
    'an ES module in a stack': [
      '  0 passing (1ms)\n  1 failing\n\n  1) adds:\n     Error: no\n      at f (file:///project/src/a.js:2:3)\n      at file:///project/test/%E6%B3%A8%E6%96%87.js:7:1',
      ['failed adds @ test/注文.js:7', '0 passed, 1 failed, 0 skipped'],
    ],
    'gcc, mypy and flake8': [
      `src/a.c:3:9: warning: unused variable 'x' [-Wunused-variable]
src/a.c:3:9: note: declared here
app.py:4: error: Incompatible types  [assignment]
app.py:1:1: F401 'os' imported but unused`,
      [
        'warning unused-variable src/a.c:3 [output]',
        'error assignment app.py:4 [mypy]',
        'error F401 app.py:1 [output]',
      ],
    ],
    "a project's own script": ['docs/a.md:12: the link is broken', ['error docs/a.md:12 [output]']],
  };
  for (const [name, [output, expected]] of Object.entries(cases)) {
    it(`reads ${name}`, () => assert.deepEqual(outline(read(output)), expected));
  }
});
