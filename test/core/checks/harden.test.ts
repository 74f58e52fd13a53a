import assert from 'node:assert/strict';
import { harden } from '../../../src/core/checks/harden';

describe('harden', () => {
  for (const [run, hardened, notice] of [
    ['dotnet build -warnaserror', 'dotnet build --no-incremental -warnaserror', /--no-incremental/],
    [
      'cd api && dotnet build&& dotnet test',
      'cd api && dotnet build --no-incremental&& dotnet test',
      /--no-incremental/,
    ],
    [
      'dotnet build --no-incremental a; dotnet.exe build "b;c"',
      'dotnet build --no-incremental a; dotnet.exe build --no-incremental "b;c"',
      /dotnet/,
    ],
    ['go vet ./... && CGO_ENABLED=0 go test ./...', 'go vet ./... && CGO_ENABLED=0 go test -v ./...', /-v/],
  ]) {
    it(`amends ${run}, once`, () => {
      const result = harden({ run, when: 'final' });
      assert.deepEqual(result.verifier, { run: hardened, when: 'final' });
      assert.match(result.notice, notice);
      assert.deepEqual(harden(result.verifier), { verifier: result.verifier });
    });
  }

  for (const verifier of [
    { run: 'dotnet build -t:Rebuild' },
    { run: 'dotnet build-server shutdown' },
    { run: 'echo "a && dotnet build"' },
    { run: 'cargo test' },
    { run: 'go test -json ./...' },
    { absent: 'dotnet build' },
  ]) {
    it(`leaves ${JSON.stringify(verifier)}`, () => assert.deepEqual(harden(verifier), { verifier }));
  }
});
