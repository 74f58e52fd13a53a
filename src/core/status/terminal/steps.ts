import { t } from '@vscode/l10n';
import type { AgentAction, AgentOutcome } from '../../agents/reply';
import type { Attempt, Standing } from '../../journal/events';
import type { Finding } from '../../verdict/findings';
import { describeReason, type Reason, type ReasonCode } from '../../verdict/reasons';
import { isUnfinished } from '../../verdict/verdict';
import { dotted, factsIn, findingText, standingName, waitsText } from '../wording';
import { clip, indent, type Line, quote, widthOf } from './line';

const ACTIONS: Record<AgentAction['kind'], () => string> = {
  say: () => '',
  read: () => t`read`,
  edit: () => t`edit`,
  run: () => t`run`,
  tool: () => t`tool`,
  retry: () => t`retry`,
  denied: () => t`denied`,
  wait: () => t`wait`,
};

export const AGENT_ENDINGS: Record<AgentOutcome['kind'], () => string> = {
  finished: () => t`The agent finished`,
  'usage-limit': () => t`The agent reached its usage limit`,
  'logged-out': () => t`The agent is not logged in`,
  'unknown-model': () => t`The agent does not know the model`,
  refused: () => t`The agent refused to start`,
  unavailable: () => t`The agent's service is overloaded or offline`,
  crashed: () => t`The agent crashed`,
  'timed-out': () => t`The agent ran out of time`,
};

/** Rejections that the checks cannot explain. The agent may have asked a question instead of working. */
const QUIET_REASONS: ReasonCode[] = ['no-claim', 'no-change'];

export function actionLine({ kind, text }: AgentAction, width: number): Line {
  const verb = ACTIONS[kind]();
  const tone = ['denied', 'retry', 'wait'].includes(kind) ? 'warning' : 'accent';
  return [['dim', '│ '], [tone, verb], verb && ' ', clip(text, Math.max(20, width - widthOf(verb) - 3))];
}

export function verdictLines({ verdict, findings, facts, message }: Attempt, isStory: boolean): Line[] {
  const lines = findings.flatMap(findingLines);
  if (verdict.kind === 'accepted') {
    const { evidence } = verdict;
    const label = dotted(t`Accepted`, standingName(evidence));
    const head: Line = evidence === 'claimed' ? [['warning', `? ${label}`]] : [['good', `✓ ${label}`]];
    const [first = '', ...more] = factsIn({ verdict, facts });
    return [...lines, [...head, `  ${first}`], ...indent(more.map((fact) => [fact]))];
  }
  const { reason } = verdict;
  let head: Line = [['bad', `✗ ${t`Rejected`}`]];
  if (verdict.kind === 'review') head = [['warning', `? ${t`For review`}`]];
  else if (!isStory && isUnfinished(reason)) head = [['warning', `- ${t`Not done yet`}`]];
  lines.push([...head, `  ${describeReason(reason.code)}`], ...indent(details(reason)));
  if (QUIET_REASONS.includes(reason.code) && message.trim()) {
    lines.push(...indent([[['dim', t`The agent's last message:`]], ...quote(message, 12)]));
  }
  return lines;
}

function findingLines(finding: Finding): Line[] {
  const head: Line = [['warning', `! ${findingText(finding)}`]];
  if (finding.kind !== 'tests-changed') return [head];
  return [
    head,
    ...indent(quote(finding.isEarlier ? t`Said in an earlier attempt: ${finding.why}` : finding.why, 4)),
  ];
}

function details({ details: all }: Reason): Line[] {
  const lines = all.slice(0, 5).flatMap((detail) => quote(detail, all.length === 1 ? 10 : 6));
  return all.length > 5 ? [...lines, [['dim', `│ ${t`and ${all.length - 5} more`}`]]] : lines;
}

export function standingLine(id: string, standing: Standing): Line {
  switch (standing.state) {
    case 'done': {
      const commit = standing.commit?.slice(0, 7);
      return [commit ? t`Story ${id} is done, in commit ${commit}.` : t`Story ${id} is done.`];
    }
    case 'parked':
      return [
        [
          'warning',
          standing.ref
            ? t`Story ${id} is parked. Its work is kept in ${standing.ref}`
            : waitsText(id, 'parked'),
        ],
      ];
    case 'review':
      return [['warning', waitsText(id, 'review')]];
    case 'skipped':
      return [t`Story ${id} is skipped.`];
    case 'open':
      return [t`Story ${id} is open again.`];
  }
}
