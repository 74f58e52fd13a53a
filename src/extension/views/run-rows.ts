import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import {
  dotted,
  isLive,
  iterationCount,
  kindName,
  oneLine,
  type Outcome,
  pendingText,
  runStateName,
  type RunStatus,
} from '../../core/api';
import { remedyText } from '../dialogs/advice';
import { attemptRows } from './attempt-rows';
import { ATTENTION, BAD, GOOD, type Icon, paragraphs, QUIET, type RootStatus, type Row } from './row';

/** A run, with the root through which the editor sees it. For one in a worktree that is not `run.root`. */
export interface SeenRun {
  root: string;
  run: RunStatus;
}

const ICONS: Record<Outcome | RunStatus['state'], Icon> = {
  running: ['loading~spin'],
  waiting: ['watch', ATTENTION],
  interrupted: ['debug-disconnect', ATTENTION],
  finished: ['circle-large-outline', QUIET],
  complete: ['pass', GOOD],
  cap: ['debug-pause', ATTENTION],
  budget: ['debug-pause', ATTENTION],
  stuck: ['warning', ATTENTION],
  cancelled: ['circle-slash', QUIET],
  error: ['error', BAD],
};

/** Every run once, newest first, although roots in one repository all know it. */
export function allRuns(roots: RootStatus[]): SeenRun[] {
  const byId = new Map<string, SeenRun>();
  for (const { root, status } of roots) {
    for (const run of status.runs) {
      if (!byId.has(run.id) || (run.origin ?? run.root) === root) byId.set(run.id, { root, run });
    }
  }
  return [...byId.values()].sort((a, b) => b.run.startedAt - a.run.startedAt);
}

export const canResume = (run: RunStatus): boolean =>
  !isLive(run) && run.outcome !== 'complete' && !run.chat && (!run.worktree || fs.existsSync(run.root));

export function runRows(roots: RootStatus[]): Row[] {
  return allRuns(roots).map(({ root, run }) => {
    const elsewhere = roots.length > 1 || run.root !== root;
    const row: Row = {
      key: run.id,
      label: kindName(run.kind),
      description: dotted(
        runStateName(run),
        pendingText(run),
        // "Complete · 2/20" would read as a tenth of the work.
        isLive(run) ? `${run.iteration}/${run.maxIterations}` : iterationCount(run.iteration),
        run.unverified && t`unverified`,
        run.chat && t`in a chat`,
        elsewhere && (run.worktree ? run.branch : path.basename(run.root)),
      ),
      icon: run.unverified ? ['unverified', ATTENTION] : ICONS[run.outcome ?? run.state],
      tooltip: paragraphs(
        run.goal && oneLine(run.goal),
        run.detail && oneLine(run.detail, 600),
        run.failure && `${oneLine(run.failure.message, 600)} ${remedyText(run.failure)}`,
        dotted(run.agent, run.model, run.branch),
        run.verifiers.map((verifier) => `• ${oneLine(verifier)}`).join('\n'),
      ),
      tags: [
        'run',
        isLive(run) || run.stalled ? 'live' : 'over',
        ...(canResume(run) ? ['resumable'] : []),
        ...(run.orphans ? ['orphans'] : []),
      ],
      target: { root, run: run.id },
      command: 'ralph.showTerminal',
    };
    if (run.kind === 'stories') return row;
    return { ...row, expanded: true, children: () => attemptRows(row.target, run.attempts, run.active) };
  });
}
