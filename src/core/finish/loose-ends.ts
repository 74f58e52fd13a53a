import { t } from '@vscode/l10n';
import type { StoryStatus } from '../status/status';
import { standingName, storyName } from '../status/wording';
import { oneLine } from '../text/plain';
import { type Finishing, ownPathsIn } from './prepare';

/** What the user should know before the branch goes anywhere, as titled lists. None is empty. */
export function looseEnds(finishing: Finishing, most = 20): { title: string; items: string[] }[] {
  const { home, review, uncommitted } = finishing;
  const stories = review.status.plan?.stories ?? [];
  const own = Object.values(ownPathsIn(home, finishing));
  const name = (story: StoryStatus): string => oneLine(storyName(story, ': '));
  return [
    {
      title: t`Not done`,
      items: stories
        .filter(({ state }) => state !== 'done')
        .map((story) => `${name(story)} (${standingName(story.state)})`),
    },
    { title: t`Only claimed`, items: stories.filter(({ evidence }) => evidence === 'claimed').map(name) },
    {
      title: t`Not committed, and so left out`,
      items: uncommitted.filter((file) => !own.includes(file)).map((file) => oneLine(file)),
    },
  ]
    .filter(({ items }) => items.length > 0)
    .map(({ title, items }) => ({
      title,
      items: items.length > most ? [...items.slice(0, most), t`and ${items.length - most} more`] : items,
    }));
}
