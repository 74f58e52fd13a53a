import { findOriginals } from '../../../../src/core/guard/originals/find';
import { snapshots } from '../snapshots';

/** The originals after `edits` to `project`, where `run` is the verifier. */
export function originals(project, edits, run = 'npm test', subjects = []) {
  return findOriginals({ ...snapshots(project, edits), verifiers: [{ run }], subjects });
}
