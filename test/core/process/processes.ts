import { spawn } from 'node:child_process';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { isAlive, ownIdentity } from '../../../src/core/process/identity';
import { runProcess } from '../../../src/core/process/run';
import { Sandbox } from '../../support/sandbox';
import { until } from '../../support/until';

export const fixture = (name, ...args) => [process.execPath, path.join(__dirname, 'fixtures', name), ...args];

export const script = (source) => [process.execPath, '-e', source];

export const run = (box, command, options = {}) =>
  runProcess({ command, cwd: box.root, timeoutMs: 100_000, ...options, env: { ...box.env, ...options.env } });

export const pidIn = (box, file) => until(() => box.exists(file) && Number(box.read(file)));

export const runs = (pid) => isAlive({ pid, host: ownIdentity().host });

export const start = (box, [program, ...args]) =>
  spawn(program, args, { cwd: box.root, env: box.env, stdio: 'ignore' });

let bundle;

/** The command for a role of `fixtures/host.ts`, bundled as the product is, so that its memory compares. */
export function host(role, options = {}) {
  const loader = process.env.RALPH_TEST_LOADER;
  if (loader)
    return [process.execPath, '--require', loader, fixture('host.ts')[1], role, JSON.stringify(options)];
  if (!bundle) {
    bundle = new Sandbox().path('host.js');
    buildSync({ entryPoints: [fixture('host.ts')[1]], outfile: bundle, bundle: true, platform: 'node' });
  }
  return [process.execPath, bundle, role, JSON.stringify(options)];
}
