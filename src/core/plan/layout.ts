import { t } from '@vscode/l10n';
import { oneLine } from '../text/plain';
import type { Span } from '../text/source';
import { openDocument, type PlanDocument } from './document';
import type { Plan, Story } from './plan';
import { type Marker, type MarkerStyle, markerStyles } from './story/marker';

/** The little that must be kept of a document to change one story without reading the others again. */
export interface Layout extends Pick<PlanDocument, 'source' | 'syntax' | 'tool' | 'linked' | 'about'> {
  /** One for each story. `disputed` is the key that wins among markers that disagree. */
  slots: (Span & { disputed: string | undefined })[];
  styles: MarkerStyle[];
}

const layouts = new WeakMap<Plan, Layout>();

/** A loop reads back what it has just written in every iteration, and a large plan is slow to read. */
let recent: Plan[] = [];

export function recentPlan(file: string, bytes: Buffer): Plan | undefined {
  return recent.find((plan) => plan.file === file && plan.bytes.equals(bytes));
}

export function forgetRecent(): void {
  recent = [];
}

export function layoutOf(plan: Plan): Layout {
  return layouts.get(plan) ?? summarise(openDocument(plan.file, plan.bytes));
}

export function planOf(document: PlanDocument): Plan {
  return assemble(
    summarise(document),
    document.written.map(({ story }) => story),
  );
}

export function assemble(layout: Layout, stories: readonly Story[]): Plan {
  const { source, slots, about } = layout;
  const warnings = [...about.warnings];
  const key = slots.find((slot) => slot.disputed)?.disputed;
  if (key) {
    const ids = stories.filter((_, index) => slots[index]?.disputed).map(({ id }) => id);
    warnings.push(t`The done markers disagree in ${oneLine(ids.join(', '), 100)}. "${key}" counts.`);
  }
  const plan: Plan = { file: source.file, bytes: source.bytes, stories, ...about, warnings };
  layouts.set(plan, layout);
  recent = [plan, ...recent.slice(0, 1)];
  return plan;
}

export function disputedKey([first, ...others]: readonly Marker[]): string | undefined {
  return others.some(({ done }) => done !== first?.done) ? first?.path.join('.') : undefined;
}

function summarise({ source, syntax, tool, linked, about, written }: PlanDocument): Layout {
  const slots = written.map(({ node, markers }) => ({
    start: node.start,
    end: node.end,
    disputed: disputedKey(markers),
  }));
  const styles = markerStyles(written.flatMap(({ markers }) => markers[0] ?? []));
  return { source, syntax, tool, linked, about, slots, styles };
}
