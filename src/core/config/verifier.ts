import type { Verifier } from './config';

/** How a verifier is named wherever it is shown. */
export function verifierLabel(verifier: Verifier): string {
  if ('run' in verifier) return verifier.run;
  const absent = `absent "${verifier.absent}"`;
  return verifier.in?.length ? `${absent} in ${verifier.in.join(', ')}` : absent;
}
