import type { Findings, Reported } from '../output/findings';

const SYNTAX = / expected$|^illegal |^reached end of file|^not a statement|^unclosed /;

/** One finding of javac, whichever build tool passed it on. */
export function javacDiagnostic(found: Findings, reported: Omit<Reported, 'stage'>): void {
  const { file = '', severity = '', message } = reported;
  const stoppedAt = /^error/i.test(severity) && SYNTAX.test(message) && 'syntax';
  // Each module's main code is compiled before its tests.
  const sources = /^.*?src\/\w+/.exec(found.paths.relative(file))?.[0] ?? '.';
  found.diagnostic({ ...reported, stage: `javac ${sources}`, stoppedAt });
}
