import { t } from '@vscode/l10n';
import { distance } from 'fastest-levenshtein';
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

/** Gives every story an id and resolves its dependencies to ids. Returns what is wrong with them. */
export function linkStories(written: readonly Written[]): Fault[] {
  const faults: Fault[] = [];
  const byId = new Map<string, Written>();
  for (const each of written) {
    const { id, line } = each.story;
    const first = byId.get(id);
    if (first) {
      const message = t`The id "${id}" is used twice, on line ${first.story.line} and on line ${line}.`;
      faults.push(new Fault(message, t`Give each story an id of its own.`, each.parts.id?.value.start ?? 0));
    } else if (id !== '') byId.set(id, each);
  }

  deriveIds(written.map(({ story }) => story));
  for (const each of written) if (!byId.has(each.story.id)) byId.set(each.story.id, each);

  const resolve = resolver(byId);
  for (const { story, parts } of written) {
    if (story.dependsOn.length === 0) continue;
    const ids = story.dependsOn.flatMap((name) => {
      const found = resolve(name);
      if (found) return found;
      const near = faults.length < MAX_SUGGESTIONS ? suggest(name, [...byId.keys()]) : undefined;
      const message = t`Story ${story.id} depends on "${name}", which is not in the plan.`;
      const remedy = near ? t`Did you mean "${near}"?` : t`Add that story, or remove the dependency.`;
      faults.push(new Fault(message, remedy, parts.dependsOn?.value.start ?? 0));
      return [];
    });
    story.dependsOn = [...new Set(ids)];
  }

  for (const cycle of findCycles(written.map(({ story }) => story))) {
    const message = t`These stories depend on each other in a cycle: ${oneLine(cycle.join(' → '), 300)}.`;
    const offset = byId.get(cycle[0] ?? '')?.parts.dependsOn?.value.start ?? 0;
    faults.push(new Fault(message, t`Remove one of those dependencies.`, offset));
  }
  return faults;
}

/** Gives an id to each story that has none. */
export function deriveIds(stories: readonly Story[]): void {
  const taken = new Set(stories.map(({ id }) => id));
  const repeats = new Map<string, number>();
  for (const story of stories.filter(({ id }) => id === '')) {
    const base = derivedId(story.title);
    do {
      const count = (repeats.get(base) ?? 0) + 1;
      repeats.set(base, count);
      story.id = count === 1 ? base : `${base}-${count}`;
    } while (taken.has(story.id));
    taken.add(story.id);
  }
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

/** One cycle for each tangle. It walks without recursion: a chain may be as long as the plan. */
function findCycles(stories: readonly Story[]): string[][] {
  const edges = new Map(stories.map((story) => [story.id, story.dependsOn]));
  const seen = new Map<string, 'on-path' | 'left'>();
  const cycles: string[][] = [];
  for (const { id: first } of stories) {
    if (seen.has(first)) continue;
    const path = [{ id: first, next: 0 }];
    seen.set(first, 'on-path');
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const id = edges.get(step.id)?.[step.next++];
      if (id === undefined) {
        seen.set(step.id, 'left');
        path.pop();
      } else if (!seen.has(id)) {
        seen.set(id, 'on-path');
        path.push({ id, next: 0 });
      } else if (seen.get(id) === 'on-path') {
        const ids = path.splice(0).map((each) => each.id);
        cycles.push([...ids.slice(ids.indexOf(id)), id]);
        for (const each of ids) seen.set(each, 'left');
      }
    }
  }
  return cycles;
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
