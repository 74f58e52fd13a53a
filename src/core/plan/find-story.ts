import { t } from '@vscode/l10n';
import { closest } from 'fastest-levenshtein';
import { RalphError } from '../error';
import type { Plan, Story } from './plan';

export function findStory(plan: Plan, id: string): Story {
  const story = plan.stories.find((one) => one.id === id);
  if (story) return story;
  const likely = closest(
    id,
    plan.stories.map((one) => one.id),
  );
  throw new RalphError(
    'usage',
    t`The plan has no story ${id}.`,
    t`Did you mean ${likely}? "ralph-loop status" lists them all.`,
  );
}
