import { t } from '@vscode/l10n';
import { type Failure, RalphError, systemCode } from '../error';

/** Puts whatever was thrown into words that name the cause and the remedy. */
export function toFailure(error: unknown): Failure {
  if (error instanceof RalphError) {
    const { code, message, remedy, place, draftFrom } = error;
    return { code, message, remedy, place, ...(draftFrom !== undefined && { draftFrom }) };
  }
  const message = error instanceof Error ? error.message : String(error);
  switch (systemCode(error)) {
    case 'ENOSPC':
    case 'EDQUOT':
      return {
        code: 'disk',
        message: t`The disk is full.`,
        remedy: t`Free some space, then start the loop again.`,
      };
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
    case 'EBUSY':
      return {
        code: 'disk',
        message,
        remedy: t`Make the file writable and close programs that hold it, then try again.`,
      };
    default:
      return { code: 'internal', message, remedy: t`This is a bug in Ralph Loop. Please report it.` };
  }
}
