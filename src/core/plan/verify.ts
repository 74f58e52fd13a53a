import { t } from '@vscode/l10n';
import { MAX_SECONDS, type Verifier } from '../config/config';
import { Fault } from '../text/source';
import { fieldsOf, fold, isBlank, itemsOf, textOf, type Tree } from '../text/tree';

/** A story's own checks, in the forms of the config's `verifiers`. Read by hand, so that a plan needs no zod. */
export function readVerify(node: Tree | undefined): Verifier[] {
  return itemsOf(node)
    .filter((item) => !isBlank(item))
    .map(readVerifier);
}

function readVerifier(node: Tree): Verifier {
  if (node.kind !== 'map') return { run: text(node) };
  const fields = fieldsOf(node);
  const take = (key: string): Tree | undefined => {
    const value = fields.get(key)?.value;
    fields.delete(key);
    return value && !isBlank(value) ? value : undefined;
  };

  const run = take('run');
  const verifier: Verifier = run ? { run: text(run) } : { absent: text(take('absent') ?? node) };
  if ('run' in verifier) {
    const limit = take('timeoutseconds');
    const seconds = Number(textOf(limit));
    if (limit)
      verifier.timeoutSeconds = seconds > 0 && seconds <= MAX_SECONDS ? seconds : refuse(limit.start);
  } else {
    const globs = take('in');
    if (globs) verifier.in = itemsOf(globs).map(text);
  }
  const when = take('when');
  const word = fold(textOf(when));
  if (when) verifier.when = word === 'always' || word === 'final' ? word : refuse(when.start);
  for (const unknown of fields.values()) refuse(unknown.start);
  return verifier;
}

function text(node: Tree): string {
  return node.kind === 'scalar' && typeof node.value === 'string' && !isBlank(node)
    ? node.value
    : refuse(node.start);
}

function refuse(offset: number): never {
  throw new Fault(
    t`Expected a verifier in "verify".`,
    t`Write a shell command in quotes, { "run", "timeoutSeconds", "when" } or { "absent", "in", "when" }.`,
    offset,
  );
}
