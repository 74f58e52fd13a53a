import path from 'node:path';
import { orNothing } from '../error';
import { removePath } from '../process/files';
import { findFiles, statsOf } from './files';

/**
 * Python trusts a .pyc whose source has the same size and second, as a file that was just swapped may. This
 * removes each one whose source was written after it. All others stay, so that a check is as fast as by hand.
 */
export function removeStaleBytecode(root: string): void {
  for (const file of findFiles(root, /\.pyc$/).filter((one) => one.includes('__pycache__/'))) {
    const compiled = path.join(root, file);
    const source = path.join(compiled, '..', '..', path.basename(file).replace(/\..*/, '.py'));
    const [was, is] = [compiled, source].map(statsOf);
    // A container's root may own it. It is then not from this second, and Python sees that by itself.
    if (was && is && is.ctimeMs >= was.mtimeMs) orNothing(() => removePath(compiled));
  }
}
