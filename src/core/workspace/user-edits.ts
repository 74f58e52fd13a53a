import path from 'node:path';
import { findRepository, projectAt, realPath } from '../git/project';
import { holdUsersPlan } from '../journal/trust';
import { findRoot, progressFile } from '../plan/locate';
import { readIfPresent, replaceFile } from '../process/files';
import { addGuardrail, EMPTY_PROGRESS } from '../prompt/progress';
import { StatusReader } from '../status/read';
import { editText } from '../text/decode';

/** Tells a running loop that this version of the plan is the user's, so that it is not put back. */
export function planSaved(cwd: string, planFile: string, before: Buffer | undefined, after: Buffer): void {
  const repository = findRepository(cwd);
  const project = repository && projectAt(repository, findRoot(realPath(cwd), repository.top));
  if (project) holdUsersPlan(project, planFile, before, after);
}

/** Adds a rule that every later prompt carries. */
export function saveGuardrail(cwd: string, rule: string, planFile?: string): void {
  const reader = new StatusReader(cwd, planFile);
  const { plan } = reader.read();
  const file = progressFile(reader.root, plan ? path.resolve(reader.root, plan.path) : undefined);
  replaceFile(
    file,
    editText(readIfPresent(file) ?? Buffer.from(EMPTY_PROGRESS), (text) => addGuardrail(text, rule)),
  );
}
