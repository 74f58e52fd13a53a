// All of them read all output, because `npm test` or `make` can run anything.

export { cargoTest } from './cargo-test';
export { dotnetTest } from './dotnet-test';
export { goBuild } from './go-build';
export { goTest } from './go-test';
export { gradle } from './gradle';
export { biome } from './javascript/biome';
export { bun } from './javascript/bun';
export { eslint } from './javascript/eslint';
export { jest } from './javascript/jest';
export { mocha } from './javascript/mocha';
export { mochaCrash } from './javascript/mocha-crash';
export { nodeSpec } from './javascript/node-spec';
export { nodeTap } from './javascript/node-tap';
export { tsc } from './javascript/tsc';
export { vitest } from './javascript/vitest';
export { maven } from './maven';
export { msbuild } from './msbuild';
export { phpunit } from './phpunit';
export { mypy } from './python/mypy';
export { pytest } from './python/pytest';
export { ruff } from './python/ruff';
export { unittest } from './python/unittest';
export { rustc } from './rustc';
