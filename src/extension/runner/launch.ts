import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  childEnvironment,
  oneLine,
  RalphError,
  removePath,
  type RunRequest,
  type RunStatus,
} from '../../core/api';
import { allRuns } from '../views/run-rows';
import type { Workbench } from '../workbench';
import { runnerArguments } from './arguments';
import { runnerProgram } from './program';

const START_LIMIT_MS = 15 * 60_000;
const BUSY = 3;

/**
 * Starts the runner, detached so that it outlives the window, and gives its run once
 * the journal has it. Until then the runner's standard error is the only place where it can say what is wrong.
 */
export async function launch(workbench: Workbench, request: RunRequest): Promise<RunStatus> {
  const { context, roots, output } = workbench;
  fs.mkdirSync(context.logUri.fsPath, { recursive: true });
  const base = path.join(context.logUri.fsPath, `runner-${randomUUID()}`);
  const [errors, promptFile] = [`${base}.log`, `${base}.md`];
  if (request.goal.kind === 'prompt') fs.writeFileSync(promptFile, request.goal.prompt, { mode: 0o600 });
  roots.read();
  const earlier = new Set(allRuns(roots.all).map(({ run }) => run.id));
  const fresh = (): RunStatus | undefined =>
    roots
      .get(request.cwd)
      ?.status.runs.find(
        ({ id, kind, root, origin = root }) =>
          !earlier.has(id) && kind === request.goal.kind && origin === request.cwd,
      );

  const args = [context.asAbsolutePath('dist/cli.js'), ...runnerArguments(request, promptFile)];
  const child = detach(await runnerProgram(), args, request, errors);
  let ended: string | undefined;
  child.on('error', (error) => (ended = error.message));
  child.on('exit', (code, signal) => {
    ended = fs.readFileSync(errors, 'utf8').trim() || String(signal ?? code);
    if (code !== 0) output.warn(`The runner for ${request.cwd} exited: ${ended}`);
  });
  try {
    for (const deadline = Date.now() + START_LIMIT_MS; ;) {
      await setTimeout(100);
      roots.read();
      const run = child.exitCode === BUSY ? undefined : fresh();
      if (run) return run;
      if (ended !== undefined) throw failure(child.exitCode, ended);
      if (Date.now() > deadline) child.kill();
    }
  } finally {
    removePath(promptFile);
  }
}

function detach(
  program: string,
  args: string[],
  { cwd, settings }: RunRequest,
  errors: string,
): ChildProcess {
  const env = childEnvironment({
    ELECTRON_RUN_AS_NODE: '1',
    RALPH_SETTINGS: JSON.stringify(settings),
    RALPH_LANG: vscode.env.language,
  });
  const stderr = fs.openSync(errors, 'w');
  try {
    const stdio = ['ignore' as const, 'ignore' as const, stderr];
    const child = spawn(program, args, { cwd, env, stdio, detached: true, windowsHide: true });
    child.unref();
    return child;
  } finally {
    fs.closeSync(stderr);
  }
}

function failure(exitCode: number | null, printed: string): RalphError {
  const refusal = /^ralph-loop: (.*)\n(.*)$/ms.exec(printed);
  if (refusal)
    return new RalphError(exitCode === BUSY ? 'busy' : 'internal', refusal[1] ?? '', refusal[2] ?? '');
  const cause = t`The runner ended before the loop began: ${oneLine(printed, 300)}`;
  return new RalphError('internal', cause, t`The log has all that it printed.`);
}
