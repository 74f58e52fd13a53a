import picomatch from 'picomatch';
import { isTestFile } from './originals/tests';

/** A pattern covers what it matches and, where that is a folder, all that is in it. */
export function matcher(patterns: string[], nocase = false): (file: string) => boolean {
  const globs = patterns
    .map((pattern) => pattern.replaceAll('\\', '/').replace(/^\.?\/|\/$/g, ''))
    .filter(Boolean)
    .flatMap((glob) => [glob, `${glob}/**`]);
  return picomatch(globs, { dot: true, nocase });
}

/** Tells the paths that an agent may not change. Letter case counts only where the usual file systems mind it. */
export function forbiddenBy(
  { protect, allow, onlyTests = false }: { protect: string[]; allow?: string[]; onlyTests?: boolean },
  platform = process.platform,
): (file: string) => boolean {
  const nocase = platform === 'win32' || platform === 'darwin';
  const isProtected = matcher(protect, nocase);
  const isAllowed = allow && matcher(allow, nocase);
  return (file) => isProtected(file) || isAllowed?.(file) === false || (onlyTests && !isTestFile(file));
}
