import { t } from '@vscode/l10n';
import { type Verifier } from '../../config/config';
import { LOCAL_PAGE, MAX_SECONDS } from '../../config/values';
import { Fault } from '../../text/source';
import { fieldsOf, fold, isBlank, itemsOf, textOf, type Tree } from '../../text/tree';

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

  const verifier = readKind(node, take);
  const limit = 'absent' in verifier ? undefined : take('timeoutseconds');
  if (limit && !('absent' in verifier)) {
    const seconds = Number(textOf(limit));
    verifier.timeoutSeconds = seconds > 0 && seconds <= MAX_SECONDS ? seconds : refuse(limit.start);
  }
  const when = take('when');
  const word = fold(textOf(when));
  if (when) verifier.when = word === 'always' || word === 'final' ? word : refuse(when.start);
  for (const unknown of fields.values()) refuse(unknown.start);
  return verifier;
}

function readKind(node: Tree, take: (key: string) => Tree | undefined): Verifier {
  const run = take('run');
  if (run) return { run: text(run) };
  const page = take('page');
  if (page) {
    const [serve, shows] = [take('serve'), take('shows')];
    if (!serve || !LOCAL_PAGE.test(textOf(page))) throw badPage(page.start);
    // An unquoted number, such as a total, is a text to be shown too.
    const texts = itemsOf(shows).map(
      (item) => (item.kind === 'scalar' && textOf(item)) || refuse(item.start),
    );
    return { page: textOf(page), serve: text(serve), ...(shows && { shows: texts }) };
  }
  const globs = take('in');
  return { absent: text(take('absent') ?? node), ...(globs && { in: itemsOf(globs).map(text) }) };
}

function badPage(offset: number): Fault {
  return new Fault(
    t`A page verifier needs an address on this machine, and the command that serves it.`,
    t`For example: ${'{ "page": "http://localhost:3000/", "serve": "npm run dev" }'}`,
    offset,
  );
}

function text(node: Tree): string {
  return node.kind === 'scalar' && typeof node.value === 'string' && !isBlank(node)
    ? node.value
    : refuse(node.start);
}

function refuse(offset: number): never {
  throw new Fault(
    t`Expected a verifier in "verify".`,
    t`Write a shell command in quotes, { "run", "timeoutSeconds", "when" }, { "absent", "in", "when" } or { "page", "serve", "shows", "timeoutSeconds", "when" }.`,
    offset,
  );
}
