import path from 'node:path';
import type { CheckResult, Diagnostic } from '../checks/result';
import { removePath } from '../process/files';
import { retrieve, store } from './stored';

const problemsFile = (runDir: string): string => path.join(runDir, 'problems.json');

/** Keeps the latest problems for the editor. They are too many for the journal. */
export function saveProblems(runDir: string, results: CheckResult[]): void {
  const problems = results.flatMap(({ diagnostics, tests }): Diagnostic[] => [
    ...diagnostics,
    ...tests
      .filter((test) => test.status === 'failed')
      .map(({ name, file, line, message }): Diagnostic => {
        const text = message ? `${name}: ${message}` : name;
        return { file, line, severity: 'error', message: text, stage: 'test' };
      }),
  ]);
  if (problems.length > 0) store(problemsFile(runDir), problems);
  else removePath(problemsFile(runDir));
}

export function readProblems(runDir: string): Diagnostic[] {
  return (retrieve(problemsFile(runDir)) as Diagnostic[] | undefined) ?? [];
}
