import { t } from '@vscode/l10n';
import type { RunFacts } from '../../journal/events';
import { oneLine } from '../../text/plain';
import { dollars, dotted, duration, iterationCount, kindName, sandboxText, tokenCount } from '../wording';
import { columns, indent, type Line, type Span } from './line';

/** What is about to run. */
export function opening(run: RunFacts): Line[] {
  const permissions =
    run.permissions === 'full'
      ? t`The agent may edit files and run commands without asking.`
      : t`The agent may edit files, and run only the verifiers' programs.`;
  const limits = dotted(
    iterationCount(run.maxIterations),
    run.maxHours !== undefined && duration(run.maxHours * 3_600_000),
    run.maxCost !== undefined && dollars(run.maxCost),
    run.maxTokens !== undefined && tokenCount(run.maxTokens),
  );
  const rows = [
    ...fact(t`Plan`, run.plan && dotted(run.plan, run.open !== undefined && t`${run.open} not done`)),
    ...fact(t`Prompt`, run.goal && oneLine(run.goal, 90)),
    ...fact(t`Promise`, run.promise),
    ...fact(t`Agent`, oneLine(dotted(run.agent, run.model))),
    ...fact(t`Permissions`, run.chat === undefined ? permissions : undefined),
    ...fact(t`Sandbox`, run.sandbox === undefined ? undefined : sandboxText(run.sandbox)),
    ...fact(t`Verifiers`, ...(run.verifiers.length > 0 ? run.verifiers : [t`None yet`])),
    ...fact(t`At most`, limits),
    ...fact(t`Jobs`, run.jobs > 1 ? String(run.jobs) : undefined),
    ...fact(t`Branch`, run.branch ?? t`None: HEAD is detached`),
    ...fact(t`Worktree`, run.worktree ? run.root : undefined),
  ];
  return [[['bold', 'Ralph Loop'], ` · ${kindName(run.kind)}`], ...indent(columns(rows))];
}

function fact(label: string, ...values: (string | undefined)[]): Span[][] {
  return values.flatMap((value, index): Span[][] => (value ? [[['dim', index ? '' : label], value]] : []));
}
