import { isDeepStrictEqual } from 'node:util';
import { catching, RalphError } from '../error';
import { type Tree, valueAt, valueOf } from '../text/tree';
import { inspect, openDocument, type PlanDocument } from './document';
import { addStories, setDone } from './edit';
import { hasDerivedId } from './ids';
import type { Plan } from './plan';
import type { Written } from './story/read';

export interface Reconciled {
  /** The trusted plan, and after it the stories that the agent added. */
  plan: Plan;
  /** The agent marked its own story as done. */
  claimed: boolean;
  /** What the agent wrote into stories' notes. */
  notes: string[];
  /** The ids of the new stories. */
  added: string[];
  /** Something other than the story's own marker, notes, new stories or formatting was undone. */
  putBack: boolean;
}

/** The parts of a story that only the user writes, as they are in one that an agent adds. */
const USERS_ALONE = { verify: [], mayChange: [], model: undefined, issue: undefined, isGap: undefined };

/** Takes from the plan that an agent left (undefined if deleted) only what an agent may put there. */
export function reconcilePlan(trusted: Plan, edited: Buffer | undefined, storyId?: string): Reconciled {
  const untouched: Reconciled = { plan: trusted, claimed: false, notes: [], added: [], putBack: false };
  if (!edited) return { ...untouched, putBack: true };
  if (edited.equals(trusted.bytes)) return untouched;
  // The usual edit is recognised without reading the whole plan.
  if (storyId !== undefined && unlessRefused(() => setDone(trusted, storyId, true))?.bytes.equals(edited)) {
    return { ...untouched, claimed: true };
  }
  const after = inspect(trusted.file, edited);
  if (Array.isArray(after)) return { ...untouched, putBack: true };

  const before = openDocument(trusted.file, trusted.bytes);
  const origins = findOrigins(before.written, after.written);
  const fresh = after.written.filter((each) => !origins.has(each));
  const own = [...origins].find(([, old]) => old.story.id === storyId);

  const trustedIds = new Map([...origins].map(([each, old]) => [each.story.id, old.story.id]));
  const newStories = fresh.map(({ story }) => {
    const dependsOn = story.dependsOn.map((id) => trustedIds.get(id) ?? id);
    return { ...story, dependsOn, ...USERS_ALONE };
  });
  const plan = unlessRefused(() => addStories(trusted, newStories));
  const overreached = fresh.some(
    ({ story: { done, verify, mayChange, model, issue, isGap } }) =>
      done || !isDeepStrictEqual({ verify, mayChange, model, issue, isGap }, USERS_ALONE),
  );

  return {
    plan: plan ?? trusted,
    claimed: own !== undefined && own[0].story.done && !own[1].story.done,
    notes: after.written.flatMap((each) => newNotes(origins.get(each)?.story.notes, each.story.notes)),
    added: plan?.stories.slice(trusted.stories.length).map(({ id }) => id) ?? [],
    putBack:
      !plan ||
      overreached ||
      !isDeepStrictEqual(remainder(before, own?.[1], []), remainder(after, own?.[0], fresh)),
  };
}

const unlessRefused = (edit: () => Plan): Plan | undefined => catching(RalphError, edit, () => undefined);

/** For each story of `after` that is not new, the story of `before` that it was. */
function findOrigins(before: readonly Written[], after: readonly Written[]): Map<Written, Written> {
  const byId = new Map(before.map((each) => [each.story.id, each]));
  const remaining = new Set(after.map(({ story }) => story.id));
  const missing = new Set(before.filter(({ story }) => !remaining.has(story.id)));
  const byTitle = new Map([...missing].map((each) => [each.story.title, each]));
  const successors = new Map(before.map((each, index) => [before[index - 1], each]));

  const origins = new Map<Written, Written>();
  let previous: Written | undefined;
  for (const each of after) {
    // A derived id changes with the title, so a reworded story is known only by its place.
    const inPlace = successors.get(previous);
    const renamed =
      byTitle.get(each.story.title) ?? (inPlace && hasDerivedId(inPlace.story) ? inPlace : undefined);
    const origin = byId.get(each.story.id) ?? (renamed && missing.delete(renamed) ? renamed : undefined);
    if (origin) origins.set(each, origin);
    previous = origin ?? previous;
  }
  return origins;
}

function newNotes(old = '', notes = ''): string[] {
  const added = (notes.startsWith(old) ? notes.slice(old.length) : notes).trim();
  return added ? [added] : [];
}

/** A plan as data, without what the agent may change. */
function remainder(
  { source, data, written }: PlanDocument,
  own: Written | undefined,
  fresh: readonly Written[],
): unknown {
  if (!data) {
    const marked = own && !own.story.done ? own.mark(true) : [];
    const { text } = source.splice([...marked, ...fresh.map(({ node }) => ({ ...node, text: '' }))]);
    // The dashes and commas are those of a list's items.
    return text.replace(/[\s,-]+/g, '').toLowerCase();
  }
  const omitted = new Set<Tree>([
    ...fresh.map(({ node }) => node),
    ...written.flatMap(({ parts }) => parts.notes?.value ?? []),
    ...(own?.markers.flatMap(({ path }) => valueAt(own.node, path[0] ?? '') ?? []) ?? []),
  ]);
  return data.tree && valueOf(data.tree, omitted);
}
