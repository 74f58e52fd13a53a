import { verifierLabel } from '../config/verifier';
import type { Story } from '../plan/plan';
import { bullets } from './fit';

/** A story for an agent to read. What decides it comes before the prose, which is the first to be cut. */
export function storyText({ id, title, criteria, verify, mayChange, description, notes }: Story): string {
  const checks = verify.map((verifier) =>
    'run' in verifier
      ? verifier.run
      : 'page' in verifier
        ? `A browser finds no uncaught error and no failed request on the ${verifierLabel(verifier)}. The loop starts that server itself, so leave none running`
        : `No "${verifier.absent}" is left in ${verifier.in?.join(', ') ?? 'the project'}`,
  );
  return [
    `${id}: ${title}`,
    criteria.length > 0 && `Acceptance criteria:\n${bullets(criteria)}`,
    checks.length > 0 && `Its own checks:\n${bullets(checks)}`,
    mayChange.length > 0 && `The existing checks that it may change:\n${bullets(mayChange)}`,
    description,
    notes && `Notes: ${notes}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
