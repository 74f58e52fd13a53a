import type { Attempt, Entry, Standing, StoryKey } from './events';

type Moved = Extract<Entry, { type: 'story-moved' }>;
type Ended = Extract<Entry, { type: 'iteration-ended' }>;

interface Page {
  moved?: Moved;
  ended: Ended[];
}

const ATTEMPTS_KEPT = 10;

/** What is known of each story, across runs. */
export class Ledger {
  private readonly pages = new Map<string, Page>();
  private branch: string | undefined;

  add(entry: Entry): void {
    if (entry.type === 'run-started') this.branch = entry.run.branch;
    if (entry.type === 'story-moved') this.open(entry.story).moved = entry;
    if (entry.type === 'iteration-ended' && entry.story) {
      const page = this.open(entry.story);
      const attempt = { branch: this.branch, ...entry.attempt };
      page.ended = [...page.ended, { ...entry, attempt }].slice(-ATTEMPTS_KEPT);
    }
  }

  /** A story that was parked or skipped under another title is a new one. */
  standing(story: StoryKey): Standing | undefined {
    const moved = this.pages.get(nameOf(story))?.moved;
    return moved?.standing.state === 'done' || moved?.story.title === story.title
      ? moved.standing
      : undefined;
  }

  attempts(story: StoryKey): Attempt[] {
    const ended = this.pages.get(nameOf(story))?.ended ?? [];
    return ended.filter((entry) => entry.story?.title === story.title).map((entry) => entry.attempt);
  }

  /** The fewest entries that give this ledger again. They open the next run's journal. */
  entries(): Entry[] {
    return [...this.pages.values()].flatMap(({ moved, ended }) => (moved ? [...ended, moved] : ended));
  }

  private open(story: StoryKey): Page {
    const page = this.pages.get(nameOf(story)) ?? { ended: [] };
    this.pages.set(nameOf(story), page);
    return page;
  }
}

const nameOf = ({ plan, id }: StoryKey): string => `${plan}\0${id}`;
