import { matcher } from '../text/globs';
import { isTestFile } from './originals/tests';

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
