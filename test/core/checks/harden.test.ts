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
    ...[
      'timeout 600 ',
      'timeout -v -s KILL 10m nice -n 5 ',
      'env -u CI NAME="a b" /usr/bin/time -p ',
      'cd api && uv run --no-sync ',
      'mise exec -- ',
    ].flatMap((wrapper) => [
      [`${wrapper}dotnet build`, `${wrapper}dotnet build --no-incremental`, /dotnet/],
      [`${wrapper}go test ./...`, `${wrapper}go test -v ./...`, /-v/],
    ]),
    ['timeout 9 bash -c "cd a && go test"', 'timeout 9 bash -c "cd a && go test -v"', /-v/],
    [
      '"C:\\Program Files\\dotnet.exe" build',
      '"C:\\Program Files\\dotnet.exe" build --no-incremental',
      /dotnet/,
    ],
    ['npx @biomejs/biome ci .', 'npx @biomejs/biome ci --max-diagnostics=10000 .', /Biome/],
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
    { run: 'timeout 9 grep -q "dotnet build" README.md' },
    { run: 'time echo go test' },
    { run: 'cargo test' },
    { run: 'go test -json ./...' },
    { absent: 'dotnet build' },
  ]) {
    it(`leaves ${JSON.stringify(verifier)}`, () => assert.deepEqual(harden(verifier), { verifier }));
  }
});
