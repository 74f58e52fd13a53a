import type { Verifier } from '../config/config';
import { verifierLabel } from '../config/verifier';
import type { Project } from '../git/project';
import type { StoryKey } from '../journal/events';
import type { Ledger } from '../journal/ledger';
import type { Story } from '../plan/plan';
import { findStoryCommits } from '../status/story-commits';
import { verifiersOf } from './choose-verifiers';

/**
 * For each done story, its own checks that must stay green. An approval holds it only to those that are known to have
 * been green then: the user has overruled the others.
 */
export function bindingChecks(
  project: Project,
  stories: readonly Story[],
  keyOf: (story: Story) => StoryKey,
  ledger: Ledger,
): Map<Story, Verifier[]> {
  const done = stories.filter((story) => story.done && story.verify.length > 0);
  const unknown = done.map(keyOf).filter((key) => ledger.standing(key)?.state !== 'done');
  const commits = findStoryCommits(project, unknown, ledger);
  return new Map(
    done.map((story) => {
      const standing = ledger.standing(keyOf(story));
      const known = standing?.state === 'done' ? standing : undefined;
      const isApproved = (known ?? commits.get(story.id))?.evidence === 'approved';
      return [
        story,
        verifiersOf(story).filter((one) => !isApproved || known?.green?.includes(verifierLabel(one))),
      ];
    }),
  );
}
