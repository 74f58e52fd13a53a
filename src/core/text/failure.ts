import { t } from '@vscode/l10n';
import { type Failure, RalphError, systemCode } from '../error';

/** Puts whatever was thrown into words that name the cause and the remedy. */
export function toFailure(error: unknown): Failure {
  if (error instanceof RalphError) {
    const { code, message, remedy, place, draftFrom } = error;
    return { code, message, remedy, place, ...(draftFrom !== undefined && { draftFrom }) };
  }
  const message = error instanceof Error ? error.message : String(error);
  const cause = systemCode(error) ?? '';
  if (['ENOSPC', 'EDQUOT'].includes(cause))
    return {
      code: 'disk',
      message: t`The disk is full.`,
      remedy: t`Free some space, then start the loop again.`,
    };
  if (['EACCES', 'EPERM', 'EROFS', 'EBUSY'].includes(cause)) {
    const remedy = t`Make the file writable and close programs that hold it, then try again.`;
    return { code: 'disk', message, remedy };
  }
  return { code: 'internal', message, remedy: t`This is a bug in Ralph Loop. Please report it.` };
}
