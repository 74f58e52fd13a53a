import { t } from '@vscode/l10n';
import { closest } from 'fastest-levenshtein';
import { RalphError } from '../error';
import type { Plan, Story } from './plan';

/** By its id, or by one that an earlier version derived for its boxes. */
export function findStory(plan: Plan, id: string): Story {
  const heirs = plan.stories.filter(({ former }) => former?.some((one) => one.id === id));
  const story = plan.stories.find((one) => one.id === id) ?? heirs.find(({ done }) => !done) ?? heirs[0];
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
