import { t } from '@vscode/l10n';
import type { Answer } from '../agents/chat/reply';
import type { Failure } from '../error';
import { causeText, outcomeName } from '../status/wording';
import type { Progress } from './hooked-loop';

export const failureText = (failure: Failure, root: string): string =>
  `${causeText(failure, root)} ${failure.remedy}`;

export function answerOf({ loop, end }: Progress): Answer {
  const position = t`Iteration ${loop.iteration} of ${loop.maxIterations}`;
  if (!end) {
    const heading = `[Ralph loop iteration ${loop.iteration} of ${loop.maxIterations}]`;
    return { kind: 'work', news: position, prompt: `${heading}\n\n${loop.attempt?.prompt ?? ''}` };
  }
  const parts = [
    outcomeName(end.outcome),
    loop.iteration > 0 && position,
    end.unverified && t`Unverified: no check confirms the agent's word.`,
    end.detail,
    end.failure && failureText(end.failure, loop.root),
  ];
  return { kind: 'ended', news: parts.filter(Boolean).join(' · ') };
}
