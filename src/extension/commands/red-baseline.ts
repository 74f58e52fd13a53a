import { t } from '@vscode/l10n';
import { cancelRuns, isLive, JournalReader, type RunStatus } from '../../core/api';
import type { Root } from '../roots/root';
import type { Loop } from '../runner/line';
import { loopOf, startRun } from '../runner/start';
import { notify } from '../views/notify';
import { allRuns } from '../views/run-rows';
import type { Workbench } from '../workbench';
import { type Call, nothing } from './call';
import { setInFile } from './start-choices';

/**
 * Asks whether failures that were there before any work are the work. The loop goes on as if they were,
 * so that a question that nobody is there to answer does not cost the night.
 */
export function askAboutRedBaseline({ roots }: Workbench, root: Root, run: RunStatus, loop: Loop): void {
  const isDecided = loop.settings?.baseline ?? root.settings().baseline ?? setInFile(root).baseline;
  if (run.kind !== 'stories' || isDecided) return;
  const journal = new JournalReader(run.dir);
  const following = roots.onDidRead((all) => {
    const baseline = journal.read().find((entry) => entry.type === 'baseline');
    const goesOn = allRuns(all).some((seen) => seen.run.id === run.id && isLive(seen.run));
    if (baseline || !goesOn) following.dispose();
    if (!goesOn || !baseline || baseline.problems === 0) return;
    notify({
      level: 'warning',
      text: t`The checks were red before any work. Are those failures this plan's work, or to be tolerated?`,
      buttons: [
        { title: t`They Are the Work`, command: 'ralph.stories.focus' },
        { title: t`Tolerate Them`, command: 'ralph.tolerate', args: [{ root: root.root, run: run.id }] },
      ],
    });
  });
}

/** A run reads its configuration once, so it is started again. It takes its story up where it was. */
export async function tolerate(call: Call): Promise<void> {
  const { workbench } = call;
  const [{ run }, root] = [await call.run(), await call.root()];
  const loop = loopOf(workbench, root, run) ?? nothing(t`There is no run for that at the moment.`);
  await cancelRuns(root.root, { run: run.id });
  const again = await startRun(workbench, root, {
    ...loop,
    settings: { ...loop.settings, baseline: 'tolerate' },
  });
  await workbench.terminals.showStarted(root, again);
}
