import { setTimeout } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { isAlive } from '../process/identity';
import { endTagged } from '../process/tree/leftovers';
import { owners } from './lock';

/** A runner ends its processes within 5 s, and then only has to put files back. */
const PATIENCE_MS = 60_000;

/** Waits for the runner to let go, and ends whatever one that died has left running. */
export async function waitForRunner(treeStore: string, run: string): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const owner = owners(treeStore).find((one) => one.run === run);
    if (!owner) return;
    if (!isAlive(owner.process) || Date.now() > deadline) {
      await endTagged(owner.tag);
      if (!isAlive(owner.process)) return;
      throw new RalphError(
        'busy',
        t`The agent and the verifiers were ended, but the runner does not answer.`,
        t`End process ${owner.process.pid} on ${owner.process.host}. The next run picks up from there.`,
      );
    }
    await setTimeout(50);
  }
}
