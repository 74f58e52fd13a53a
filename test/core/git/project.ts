import { findProject } from '../../../src/core/journal/locate';
import { afterThisTest } from '../../support/hooks';

/** The sandbox's project, for code that runs git in this process. Until the test ends, it has the sandbox's environment. */
export function projectOf(sandbox) {
  const real = process.env;
  process.env = { ...sandbox.env };
  afterThisTest(() => (process.env = real));
  return findProject(sandbox.root);
}
