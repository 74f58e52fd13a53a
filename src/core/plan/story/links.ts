import { t } from '@vscode/l10n';
import { distance } from 'fastest-levenshtein';
import { listed } from '../../text/list';
import { oneLine } from '../../text/plain';
import { Fault } from '../../text/source';
import { suggest } from '../../text/suggest';
import { fold } from '../../text/tree';
import { derivedId } from '../ids';
import type { Story } from '../plan';
import type { Written } from './read';

const NO_DEPENDENCY = /^(?:none|n\/a|-|なし)$/i;
/** Looking for a near miss reads every id, so only the first faults get one. */
const MAX_SUGGESTIONS = 20;

/** A fault for each story whose id an earlier one has. */
export function repeatedIds(written: readonly Written[]): Fault[] {
  const lines = new Map<string, number>();
  return written.flatMap(({ story: { id, line }, node, parts }) => {
    const first = lines.get(id);
    if (first === undefined && id !== '') lines.set(id, line);
    if (first === undefined) return [];
    const message = t`The id "${id}" is used twice, on line ${first} and on line ${line}.`;
    return new Fault(message, t`Give each story an id of its own.`, (parts.id?.value ?? node).start);
  });
}

/** Derives an id for each story that has none, and numbers those that come again. */
export function giveIds(stories: readonly Story[]): void {
  const taken = new Set(stories.map(({ id }) => id));
  const unclaimed = new Set(taken);
  const repeats = new Map<string, number>();
  for (const story of stories.filter(({ id }) => id === '' || !unclaimed.delete(id))) {
    const base = story.id || derivedId(story.title);
    do {
      const count = (repeats.get(base) ?? 0) + 1;
      repeats.set(base, count);
      story.id = count === 1 ? base : `${base}-${count}`;
    } while (taken.has(story.id));
    taken.add(story.id);
  }
}

/** Other tools accept a dependency on nothing, and cycles among done stories. Gives a warning for the former. */
export function forgiveLinks(stories: readonly Story[]): string[] {
  const ids = new Set(stories.map(({ id }) => id));
  const unknown = new Set<string>();
  for (const story of stories) {
    const needs = story.done ? [] : story.dependsOn.filter((id) => id !== story.id && id !== '');
    for (const id of needs) if (!ids.has(id)) unknown.add(id);
    story.dependsOn = needs.filter((id) => ids.has(id));
  }
  const names = listed([...unknown]);
  return names ? [t`These dependencies are not in the plan, and are ignored: ${names}`] : [];
}

/** Resolves the dependencies to ids. Returns what is wrong with them. */
export function linkStories(written: readonly Written[]): Fault[] {
  const faults: Fault[] = [];
  const byId = new Map(written.map((each) => [each.story.id, each]));
  const refuse = (id: string, message: string, remedy: string): [] => {
    faults.push(new Fault(message, remedy, byId.get(id)?.parts.dependsOn?.value.start ?? 0));
    return [];
  };
  const unknown = (id: string, name: string): [] => {
    const near = faults.length < MAX_SUGGESTIONS ? suggest(name, [...byId.keys()]) : undefined;
    const remedy = near ? t`Did you mean "${near}"?` : t`Add that story, or remove the dependency.`;
    return refuse(id, t`Story ${id} depends on "${name}", which is not in the plan.`, remedy);
  };
  const resolve = resolver(byId);
  for (const { story } of written)
    story.dependsOn = [
      ...new Set(story.dependsOn.flatMap((name) => resolve(name) ?? unknown(story.id, name))),
    ];

  const cycle = findCycle(byId);
  const chain = oneLine(cycle.join(' → '), 300);
  if (cycle[0])
    refuse(
      cycle[0],
      t`These stories depend on each other in a cycle: ${chain}.`,
      t`Remove one of those dependencies.`,
    );
  return faults;
}

/** A dependency is an id. Failing that it may be an id spelled loosely, a title, "none", or ids with commas. */
function resolver(byId: ReadonlyMap<string, Written>): (name: string) => string[] | undefined {
  let loose: Map<string, string | undefined> | undefined;
  const one = (name: string): string | undefined => {
    if (byId.has(name)) return name;
    if (!loose) {
      loose = new Map();
      for (const [id, { story }] of byId) {
        for (const key of new Set([fold(id), fold(story.title)]))
          loose.set(key, loose.has(key) ? undefined : id);
      }
    }
    return loose.get(fold(name));
  };
  return (name) => {
    const whole = one(name);
    if (whole !== undefined) return [whole];
    if (NO_DEPENDENCY.test(name)) return [];
    const ids = name.split(/[,;、]/).map((part) => one(part.trim()));
    return ids.every((id) => id !== undefined) ? ids : undefined;
  };
}

/** The first cycle, if there is one. It walks without recursion: a chain may be as long as the plan. */
function findCycle(byId: ReadonlyMap<string, Written>): string[] {
  const seen = new Map<string, 'on-path' | 'left'>();
  const path = [{ id: '', rest: byId.keys() as Iterator<string, undefined> }];
  for (let step; (step = path.at(-1));) {
    const id = step.rest.next().value;
    if (id === undefined) {
      seen.set(step.id, 'left');
      path.pop();
    } else if (!seen.has(id)) {
      seen.set(id, 'on-path');
      path.push({ id, rest: (byId.get(id)?.story.dependsOn ?? []).values() });
    } else if (seen.get(id) === 'on-path') {
      const ids = path.map((each) => each.id);
      return [...ids.slice(ids.indexOf(id)), id];
    }
  }
  return [];
}

/** Other keys are ignored, but without these a story would close unchecked, too early, or not at all. */
const VITAL = ['verify', 'dependsOn', 'mayChange'] as const;

/** A warning for each key that is a slip for a vital one. */
export function misspeltKeys(written: readonly Written[]): string[] {
  return VITAL.flatMap((part) => {
    const keys = new Set<string>();
    for (const { node, parts } of written) if (!parts[part]) for (const { key } of node.fields) keys.add(key);
    return [...keys]
      .filter((key) => distance(fold(key), fold(part)) <= 2)
      .map((key) => t`The plan's key "${oneLine(key)}" is ignored. Did you mean "${part}"?`);
  });
}
