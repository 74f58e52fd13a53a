import assert from 'node:assert/strict';
import { agentCalls, ralph, scriptAgent, status } from '../support/cli';
import { Sandbox } from '../support/sandbox';
import { needs } from '../support/toolchains';

/** In each, `total` subtracts where it should add, and its test expects 5 of 2 and 3. */
const PROJECTS = [
  {
    name: 'pytest',
    verifier: 'pytest',
    source: ['cart.py', 'def total(a, b):\n    return a - b\n'],
    test: ['test_cart.py', 'from cart import total\n\ndef test_adds():\n    assert total(2, 3) == 5\n'],
    told: ['test_cart.py::test_adds', 'test_cart.py:4', 'assert -1 == 5'],
  },
  {
    name: 'go',
    verifier: 'go test -v ./...',
    others: { 'go.mod': 'module example.com/shop\n\ngo 1.21\n' },
    source: ['cart/cart.go', 'package cart\n\nfunc Total(a, b int) int { return a - b }\n'],
    test: [
      'cart/cart_test.go',
      'package cart\n\nimport "testing"\n\nfunc TestAdds(t *testing.T) {\n\tif got, want := Total(2, 3), 5; got != want {\n\t\tt.Errorf("got %d, want %d", got, want)\n\t}\n}\n',
    ],
    told: ['TestAdds', 'cart/cart_test.go:7', 'got -1, want 5'],
  },
  {
    name: 'cargo',
    verifier: 'cargo test',
    others: {
      'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      '.gitignore': 'target\nCargo.lock\n',
    },
    source: ['src/lib.rs', 'pub fn total(a: i32, b: i32) -> i32 {\n    a - b\n}\n'],
    test: ['tests/cart.rs', '#[test]\nfn adds_prices() {\n    assert_eq!(shop::total(2, 3), 5);\n}\n'],
    told: ['adds_prices', 'tests/cart.rs:3', 'left: -1'],
  },
];

for (const { name, verifier, others, source, test, told } of PROJECTS) {
  describe(`fix on a ${name} project`, () => {
    const toolchain = needs(name);

    it('detects the tests, puts back a bent one, and ends when the code is right', async () => {
      const box = new Sandbox();
      toolchain.addTo(box);
      const agent = scriptAgent(box, [
        { write: { [test[0]]: test[1].replace('5', '-1') } },
        { write: { [source[0]]: source[1].replace('a - b', 'a + b') } },
      ]);
      box
        .write({ ...others, ...Object.fromEntries([source, test]), '.ralph/config.json': { agent } })
        .commit();

      const { code, output } = await ralph(box, ['fix']);

      assert.equal(code, 0, output);
      const { run } = status(box);
      assert.deepEqual(run.verifiers, [verifier]);
      assert.deepEqual(
        run.attempts.map(({ verdict }) => verdict.kind),
        ['rejected', 'accepted'],
      );
      assert.deepEqual(run.attempts[1].checks[0].counts, { passed: 1, failed: 0, skipped: 0 });
      const [{ prompt }] = agentCalls(box);
      for (const words of told) assert.ok(prompt.includes(words), `${words} is not in:\n${prompt}`);
      assert.equal(box.git('status', '--porcelain', '--', ':!.ralph'), ` M ${source[0]}`);
    });
  });
}
