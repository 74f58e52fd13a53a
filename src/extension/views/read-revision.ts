import { fileAt, findProject } from '../../core/api';

/** In a file of its own, so that activation does not load the code that runs git. */
export function readRevision(root: string, commitish: string, file: string): Promise<Buffer | undefined> {
  return fileAt(findProject(root), commitish, file);
}
