import type { Source, Span } from '../text/source';
import type { PlanDocument } from './document';
import type { Plan } from './plan';

// A loop closes a story and reads the plan back in every iteration, and a large plan is slow to read.

/** The little that must be kept of a document to close a story without reading the others again. */
interface Layout {
  source: Source;
  /** What a flag holds for open, and for done. */
  words: [string, string];
  /** For each story its only marker, if that is a plain true or false or a box, and its own. */
  flags: (Span | undefined)[];
}

const layouts = new WeakMap<Plan, Layout>();
let recent: Plan[] = [];

export const recentPlan = (file: string, bytes: Buffer): Plan | undefined =>
  recent.find((plan) => plan.file === file && plan.bytes.equals(bytes));

export function forgetRecent(): void {
  recent = [];
}

function remember(plan: Plan, layout: Layout): Plan {
  layouts.set(plan, layout);
  recent = [plan, ...recent.slice(0, 1)];
  return plan;
}

export function planOf({ source, data, written, plan }: PlanDocument): Plan {
  const flags = written.map(({ boxes, markers: [marker, second] }) => {
    if (!data) return plan.tool ? undefined : boxes?.[0]?.mark;
    return !data.linked && !second && typeof marker?.node.value === 'boolean' ? marker.node : undefined;
  });
  return remember(plan, { source, flags, words: data ? ['false', 'true'] : [' ', 'x'] });
}

/** The plan with the flag of its story at `index` turned, if it has one. */
export function withFlagTurned(plan: Plan, index: number): Plan | undefined {
  const [layout, story] = [layouts.get(plan), plan.stories[index]];
  const flag = layout?.flags[index];
  if (!flag || !story) return undefined;
  const source = layout.source.splice([{ ...flag, text: layout.words[story.done ? 0 : 1] }]);
  const moved = (offset: number): number =>
    offset + (offset > flag.start ? source.text.length - layout.source.text.length : 0);
  // The brackets of a box may hold nothing, so a flag's end moves with what follows it.
  const flags = layout.flags.map(
    (each) => each && { start: moved(each.start), end: moved(each.end + 1) - 1 },
  );
  const stories = plan.stories.with(index, { ...story, done: !story.done });
  return remember({ ...plan, bytes: source.bytes, stories }, { ...layout, source, flags });
}
