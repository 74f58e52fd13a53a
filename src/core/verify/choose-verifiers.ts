import { detectVerifiers } from '../checks/detect';
import { harden } from '../checks/harden';
import type { CheckResult } from '../checks/result';
import type { Config, Verifier } from '../config/config';
import { distinct, verifierLabel } from '../config/verifier';
import type { Story } from '../plan/plan';
import { findResult } from '../verdict/problems';

/** The verifiers from the configuration, else from the project, and what the user should know about them. */
export async function chooseVerifiers(
  root: string,
  config: Config,
): Promise<{ verifiers: Verifier[]; notices: string[] }> {
  const hardened = (config.verifiers?.length ? config.verifiers : await detectVerifiers(root)).map(harden);
  return {
    verifiers: distinct(hardened.map(({ verifier }) => verifier)),
    notices: hardened.flatMap(({ notice }) => notice ?? []),
  };
}

export const verifiersOf = (story: Story): Verifier[] =>
  story.verify.map((verifier) => harden(verifier).verifier);

/** A verifier that could not start before the work has no originals. */
export const startable = (baseline: CheckResult[]): Verifier[] =>
  baseline.filter(({ state }) => state !== 'missing').map(({ verifier }) => verifier);

/** The results of these verifiers, in their order. */
export const resultsOf = (verifiers: Verifier[], results: CheckResult[]): CheckResult[] =>
  verifiers.flatMap((verifier) => findResult(results, verifierLabel(verifier)) ?? []);
