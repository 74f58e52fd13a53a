import type { Story } from '../plan/plan';
import type { Attempt, Entry, Event, Standing, StoryKey } from './events';

type Moved = Extract<Entry, { type: 'story-moved' }>;
type Ended = Extract<Entry, { type: 'iteration-ended' }>;
type PlanRead = Extract<Event, { type: 'plan-read' }>;
type Titled = Pick<Story, 'id' | 'title'>;

interface History {
  moved?: Moved;
  ended: Ended[];
}

/** One of the plans that have stood at a path. */
interface Edition {
  plan: string;
  /** Empty for what release 0.1.0 recorded, which knew only the stories that it had worked on. */
  name: string;
  titles: Map<string, string>;
  /** How many stories it has, where that is known. */
  size?: number;
  stories: Map<string, History>;
  /** For an id that release 0.1.0 derived from a box, the id of the story that has the box now. */
  heirs: Map<string, string>;
}

const ATTEMPTS_KEPT = 10;
const EDITIONS_KEPT = 20;

const shortened = (title: string): string => title.slice(0, 200);
const isDone = (history?: History): boolean => history?.moved?.standing.state === 'done';
/** Whether the id of a done story has been given to another. */
const isAnothers = (history: History | undefined, { title }: StoryKey): boolean =>
  isDone(history) && history?.moved?.story.title !== title;

/** One story's history from two. What was recorded under its `id` counts most, then work that waits, then the latest. */
function merged(old: History, own: History | undefined, id: string): History {
  const weight = ({ story, standing }: Moved): number =>
    story.id === id ? 2 : Number(standing.state !== 'done');
  const moves = [old.moved, own?.moved].filter((moved) => moved !== undefined);
  return {
    moved: moves.sort((a, b) => weight(a) - weight(b) || a.at - b.at).at(-1),
    ended: [...old.ended, ...(own?.ended ?? [])].sort((a, b) => a.at - b.at).slice(-ATTEMPTS_KEPT),
  };
}

/** What is known of each story, across runs. A story is its plan and its id. Adding an entry twice is the same as once. */
export class Ledger {
  /** The one that was read last comes last. */
  private readonly editions = new Set<Edition>();
  private branch: string | undefined;

  add(entry: Entry): void {
    if (entry.type === 'run-started') this.branch = entry.run.branch;
    if (entry.type === 'plan-read') this.addPlan(entry);
    if (entry.type === 'iteration-started' && entry.story) this.open(entry.story);
    if (entry.type === 'story-moved') this.open(entry.story).moved = entry;
    if (entry.type === 'iteration-ended' && entry.story) this.addAttempt(entry, entry.story);
  }

  standing(story: StoryKey): Standing | undefined {
    return this.historyOf(story)?.moved?.standing;
  }

  attempts(story: StoryKey): Attempt[] {
    let number = 0;
    // Release 0.1.0 counted from 1 again after a retry.
    return (this.historyOf(story)?.ended ?? []).map(({ attempt }) => ({
      ...attempt,
      attempt: (number = Math.max(number + 1, attempt.attempt)),
    }));
  }

  /** The number of the story's next attempt, or of its last if that has `ref` and is judged again. */
  numberOf(story: StoryKey, ref?: string): number {
    if (isAnothers(this.historyOf(story), story)) return 1;
    return (this.attempts(story).findLast((each) => each.ref !== ref)?.attempt ?? 0) + 1;
  }

  /** Hands what release 0.1.0 recorded of a plan's boxes to the stories that they are part of now. */
  inherit(plan: string, stories: readonly Story[]): void {
    const edition = this.find({ plan });
    if (!edition) return;
    // Of the stories that one box has become, the first that was open takes it.
    const isTaken = (story: Story): boolean => !story.done || edition.stories.has(story.id);
    for (const story of [...stories.filter(isTaken), ...stories]) {
      for (const { id, title } of story.former ?? []) {
        if (id === story.id || edition.heirs.has(id) || edition.titles.get(id) !== shortened(title)) continue;
        const old = edition.stories.get(id) ?? { ended: [] };
        edition.stories.delete(id);
        edition.heirs.set(id, story.id);
        edition.titles.set(story.id, shortened(story.title));
        edition.stories.set(story.id, merged(old, edition.stories.get(story.id), story.id));
      }
    }
  }

  /** Where work is kept whose box release 0.1.0 took for a story, and which is none. */
  strays(plan: string, stories: readonly Story[]): string[] {
    const ids = new Set(stories.map(({ id }) => id));
    return [...(this.find({ plan })?.stories ?? [])].flatMap(([id, history]) =>
      ids.has(id) || isDone(history) ? [] : (history.moved?.standing.ref ?? []),
    );
  }

  /** The failures that the plan's done stories have left for later ones, by their keys. */
  awaited(story: StoryKey): string[] {
    return [...(this.find(story)?.stories.values() ?? [])]
      .flatMap((history) => (isDone(history) ? (history.ended.at(-1)?.attempt.findings ?? []) : []))
      .flatMap((finding) => (finding.kind === 'tests-first' ? finding.awaited : []));
  }

  /** The edition that has these stories. Undefined for a new plan: one in which no story keeps both id and title. */
  editionOf(plan: string, stories: readonly Titled[]): string | undefined {
    const known = [...this.editions].filter((edition) => edition.plan === plan).reverse();
    const same = known.find(({ titles }) =>
      stories.some(({ id, title }) => titles.get(id) === shortened(title)),
    );
    const [latest] = known;
    if (same || !latest) return same?.name;
    // With no other story to go by, an edited title is taken for the likelier thing until the story is done.
    const isAlone = latest.size === undefined || (latest.size === 1 && stories.length === 1);
    const goesOn =
      stories.some(({ id }) => latest.titles.has(id)) && ![...latest.stories.values()].some(isDone);
    return isAlone && goesOn ? latest.name : undefined;
  }

  /** The event that brings the edition up to date, unless it is so. */
  newsOf(plan: string, edition: string, stories: readonly Titled[]): PlanRead | undefined {
    const known = this.find({ plan, edition });
    const titles = stories
      .filter(({ id, title }) => known?.titles.get(id) !== shortened(title))
      .map(({ id, title }): [string, string] => [id, shortened(title)]);
    const isCurrent = known?.size === stories.length && known === [...this.editions].at(-1);
    return isCurrent && titles.length === 0
      ? undefined
      : { type: 'plan-read', plan, edition, size: stories.length, titles };
  }

  /** The fewest entries that give this ledger again. */
  entries(): Entry[] {
    return [...this.editions]
      .slice(-EDITIONS_KEPT)
      .flatMap(({ plan, name, size, titles, stories }): Entry[] => [
        ...[...stories.values()].flatMap(({ moved, ended }) => (moved ? [...ended, moved] : ended)),
        { type: 'plan-read', plan, edition: name, size, titles: [...titles], at: 0 },
      ]);
  }

  private addPlan(read: PlanRead): void {
    const edition = this.edition(read);
    edition.size = read.size ?? edition.size;
    for (const [id, title] of read.titles) edition.titles.set(id, title);
    this.editions.delete(edition);
    this.editions.add(edition);
  }

  private addAttempt(entry: Ended, story: StoryKey): void {
    const history = this.open(story);
    const attempt = { branch: this.branch, ...entry.attempt };
    if (isAnothers(history, story)) Object.assign(history, { moved: undefined, ended: [] });
    const others = history.ended.filter((one) => one.attempt.ref !== attempt.ref);
    history.ended = [...others, { ...entry, attempt }].slice(-ATTEMPTS_KEPT);
  }

  private open(story: StoryKey): History {
    const { size, titles, stories, heirs } = this.edition(story);
    if (size === undefined) titles.set(story.id, shortened(story.title));
    const history = this.historyOf(story) ?? { ended: [] };
    stories.set(heirs.get(story.id) ?? story.id, history);
    return history;
  }

  private historyOf(story: StoryKey): History | undefined {
    const edition = this.find(story);
    return edition?.stories.get(edition.heirs.get(story.id) ?? story.id);
  }

  private find({ plan, edition = '' }: Pick<StoryKey, 'plan' | 'edition'>): Edition | undefined {
    return [...this.editions].find((one) => one.plan === plan && one.name === edition);
  }

  private edition(key: Pick<StoryKey, 'plan' | 'edition'>): Edition {
    const edition = this.find(key) ?? {
      plan: key.plan,
      name: key.edition ?? '',
      titles: new Map(),
      stories: new Map(),
      heirs: new Map(),
    };
    this.editions.add(edition);
    return edition;
  }
}
