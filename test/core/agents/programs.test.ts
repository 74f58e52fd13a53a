import assert from 'node:assert/strict';
import { programsOf } from '../../../src/core/agents/programs';

describe("a verifier's programs", () => {
  const CASES = [
    ['dotnet build -warnaserror && dotnet test', ['dotnet']],
    ['(cd web; CI=1 A="b c" npm test 2>&1) | tee log', ['cd', 'npm', 'tee']],
    ['grep -q "a; rm b" file || exit 1', ['grep', 'exit']],
    ['./gradlew check &> log', ['./gradlew']],
    ['"my tools/検査.sh" --all', ['my tools/検査.sh']],
    ['if test -f a; then make; fi', ['test', 'make']],
    ['$RUNNER test; * x; "a),Bash(rm" y', []],
    ['', []],
  ];
  for (const [command, programs] of CASES) {
    it(`of ${JSON.stringify(command)}`, () => assert.deepEqual(programsOf([command]), programs));
  }
});
