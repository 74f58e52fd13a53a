import type { Verifier } from './config';

/** How a verifier is named wherever it is shown. */
export function verifierLabel(verifier: Verifier): string {
  if ('run' in verifier) return verifier.run;
  if ('page' in verifier) {
    const shows = verifier.shows?.length
      ? ` shows ${verifier.shows.map((text) => `"${text}"`).join(', ')}`
      : '';
    return `page ${verifier.page}${shows} (${verifier.serve})`;
  }
  const absent = `absent "${verifier.absent}"`;
  return verifier.in?.length ? `${absent} in ${verifier.in.join(', ')}` : absent;
}

/** As it is written to a file. */
export const shorthand = (verifier: Verifier): Verifier | string =>
  'run' in verifier && Object.keys(verifier).length === 1 ? verifier.run : verifier;

/** The shell commands that the verifiers run. */
export const commandsOfVerifiers = (verifiers: readonly Verifier[]): string[] =>
  verifiers.flatMap((verifier) =>
    'run' in verifier ? verifier.run : 'page' in verifier ? verifier.serve : [],
  );

export const everyTime = (verifiers: Verifier[]): Verifier[] =>
  verifiers.filter(({ when }) => when !== 'final');
export const finalOnly = (verifiers: Verifier[]): Verifier[] =>
  verifiers.filter(({ when }) => when === 'final');

export function distinct(verifiers: Verifier[]): Verifier[] {
  const labels = verifiers.map(verifierLabel);
  return verifiers.filter((verifier, index) => labels.indexOf(verifierLabel(verifier)) === index);
}
