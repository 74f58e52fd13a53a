import { t } from '@vscode/l10n';
import { detectVerifiers } from '../checks/detect/detect';
import { harden } from '../checks/harden';
import type { Config, Verifier } from '../config/config';
import { distinct } from '../config/verifier';
import { RalphError } from '../error';
import type { Story } from '../plan/plan';

/** The verifiers from the configuration, else from the project, and what the user should know about them. */
export function chooseVerifiers(root: string, config: Config): { verifiers: Verifier[]; notices: string[] } {
  const hardened = (config.verifiers?.length ? config.verifiers : detectVerifiers(root)).map(harden);
  return {
    verifiers: distinct(hardened.map(({ verifier }) => verifier)),
    notices: hardened.flatMap(({ notice }) => notice ?? []),
  };
}

export const noVerifier = (
  remedy = t`Pass one with --verify "npm test", or list them under "verifiers" in .ralph/config.json.`,
): RalphError =>
  new RalphError(
    'no-verifier',
    t`No verifier is configured and none was detected, so nothing could tell whether work is done.`,
    remedy,
  );

export const verifiersOf = (story: Story): Verifier[] =>
  story.verify.map((verifier) => harden(verifier).verifier);
