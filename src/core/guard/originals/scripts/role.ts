import { posix } from 'node:path';

/** How a verifier comes to a file. */
export type Use =
  /** It is run, and its exit code decides. */
  | { kind: 'run' }
  /** It is run, and something else judges what it prints. */
  | { kind: 'observed' }
  /** The script `by` imports or starts it. */
  | { kind: 'loaded'; by: string };

const CHECK_NAME =
  /(^|[-_.])(checks?|tests?|verify|lint|ci|gate|smoke|e2e|assert(s|ions)?|harness)([-_.\d]|$)/i;
const PRODUCT_NAME = /^(app|main|index|server|cli|program|manage|__main__|__init__)$/i;
const PRODUCT_FOLDER = /(^|\/)(src|lib|app|cmd|pkg|internal|dist|public)\//;
const TOOL_FOLDER = /^(?:.*\/)?(?:scripts?|tools?|ci|checks?|hack|eng|\.github|\.ralph|\.husky)\//;
const JUDGES = /\bassert|\bexit|\bthrow\b|\braise\b/i;

const stemOf = (path: string): string => posix.parse(path).name;

export const isShellScript = (path: string, text: string): boolean =>
  /\.(sh|bash|zsh|cmd|bat|ps1)$/i.test(path) || /^#!.*\b(ba|z|da)?sh\b/.test(text);

/**
 * Whether a file is part of a check, rather than the code that is checked. Nothing but names, places and use
 * can tell. In doubt it is code: putting code back would reject honest work. Without `text`, whether it may be.
 */
export function isCheckScript(path: string, use: Use, text?: string): boolean {
  const stem = stemOf(path);
  const toolFolder = TOOL_FOLDER.exec(path)?.[0];
  if (PRODUCT_FOLDER.test(toolFolder ?? path))
    return use.kind === 'run' && /^(check|verify|test)s?$/.test(stem);
  const named = CHECK_NAME.test(stem.replace(/([a-z])([A-Z])/g, '$1-$2'));
  if (named || use.kind === 'observed') return named;
  const isNamedAsProduct = PRODUCT_NAME.test(stem);
  if (use.kind === 'run') {
    const mayJudge = text === undefined || isShellScript(path, text) || JUDGES.test(text);
    return toolFolder !== undefined || (!isNamedAsProduct && mayJudge);
  }
  // `check-migrate.js` is about `migrate.js`, wherever the two stand.
  if (!toolFolder || isNamedAsProduct || stemOf(use.by).split(/[-_.]/).includes(stem)) return false;
  return use.by.startsWith(toolFolder) || !/tools?\/$/.test(toolFolder);
}
