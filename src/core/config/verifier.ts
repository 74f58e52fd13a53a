import type { Verifier } from './config';

/** How a verifier is named wherever it is shown. */
export function verifierLabel(verifier: Verifier): string {
  if ('run' in verifier) return verifier.run;
  const absent = `absent "${verifier.absent}"`;
  return verifier.in?.length ? `${absent} in ${verifier.in.join(', ')}` : absent;
}

export const everyTime = (verifiers: Verifier[]): Verifier[] =>
  verifiers.filter(({ when }) => when !== 'final');
export const finalOnly = (verifiers: Verifier[]): Verifier[] =>
  verifiers.filter(({ when }) => when === 'final');

export function distinct(verifiers: Verifier[]): Verifier[] {
  const labels = verifiers.map(verifierLabel);
  return verifiers.filter((verifier, index) => labels.indexOf(verifierLabel(verifier)) === index);
}
