import type { Config, Verifier } from '../config/config';
import { distinct } from '../config/verifier';
import type { Story } from '../plan/plan';
import { detectVerifiers } from '../checks/detect/detect';
import { harden } from '../checks/harden';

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
