import { createScanner } from 'jsonc-parser';
import type { Verifier } from '../../config/config';
import { catching } from '../../error';
import { onlyInspects } from '../../guard/originals/inspection';
import { inOrder } from '../../plan/pick';
import type { NewStory, Story } from '../../plan/plan';
import { parsePlan, planFaults } from '../../plan/read';
import { parseJson } from '../../text/json';
import { splitCommands } from '../../text/shell';
import { Fault } from '../../text/source';
import { fieldsOf, itemsOf, textAt, type Tree, valueOf } from '../../text/tree';

export type Proposal = { kind: 'stories'; stories: NewStory[] } | { kind: 'fault'; fault: string };

/** The plan's reader picks the syntax by the name. */
const AS_JSON = 'proposal.json';
const SHOWN_FAULTS = 5;

/** Reads the stories in a planner's last message, by the same rules as a plan. They may depend on `existing`. */
export function readProposal(message: string, existing: readonly Story[]): Proposal | undefined {
  const json = longestJson(message);
  if (json === undefined) return undefined;
  const items = catching(
    Fault,
    () => storyNodes(parseJson(json)),
    (fault) => fault,
  );
  if (items instanceof Fault) return faultOf([items]);

  const ownIds = new Set(items.map((item) => textAt(item, 'id')));
  const standIns = existing.filter(({ id }) => !ownIds.has(id)).map(({ id, title }) => ({ id, title }));
  const bytes = Buffer.from(JSON.stringify([...items.map((item) => valueOf(item)), ...standIns], null, 1));
  const faults = planFaults(AS_JSON, bytes).slice(0, SHOWN_FAULTS);
  if (faults.length > 0) return faultOf(faults);
  const stories = inOrder(parsePlan(AS_JSON, bytes).stories.slice(0, items.length)).map(proposed);
  return stories.length > 0 ? { kind: 'stories', stories } : undefined;
}

function faultOf(faults: { message: string; remedy: string }[]): Proposal {
  return { kind: 'fault', fault: faults.map(({ message, remedy }) => `${message} ${remedy}`).join(' ') };
}

/** Whether a story is done, and which model is paid for it, are not the planner's to say. */
function proposed({ id, title, description, criteria, dependsOn, verify, mayChange }: Story): NewStory {
  return { id, title, description, criteria, dependsOn, verify: verify.flatMap(unchained), mayChange };
}

/** In `grep -q foo README.md && npm test`, the first would hide whether the second has any tests, and what they say. */
function unchained(verifier: Verifier): Verifier[] {
  if (!('run' in verifier)) return [verifier];
  const commands = splitCommands(verifier.run);
  const [first, second] = commands;
  if (!first || !second || !commands.every(({ next }) => next === '&&' || next === '')) return [verifier];
  const head = { ...verifier, run: verifier.run.slice(0, verifier.run.indexOf('&&', first.end)).trim() };
  const rest = { ...verifier, run: verifier.run.slice(second.start) };
  return onlyInspects(head) && !onlyInspects(rest) ? [head, ...unchained(rest)] : [verifier];
}

/** A bare list, a list under some key, or one story alone. */
function storyNodes(top: Tree | undefined): Tree[] {
  const lists = [...fieldsOf(top)].filter(([key]) => /stories|tasks/.test(key));
  return itemsOf(lists[0]?.[1].value ?? top);
}

/** Agents put prose, fences and small examples around their answer. */
function longestJson(message: string): string | undefined {
  const opening = /\[\s*\{|\{\s*"/g;
  let longest: string | undefined;
  for (let match = opening.exec(message); match; match = opening.exec(message)) {
    opening.lastIndex = endOfValue(message, match.index);
    const json = message.slice(match.index, opening.lastIndex);
    if (json.length >= (longest?.length ?? 0)) longest = json;
  }
  return longest;
}

function endOfValue(text: string, start: number): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(start);
  let depth = 0;
  do {
    scanner.scan();
    const sign = text.charAt(scanner.getTokenOffset());
    if (sign === '[' || sign === '{') depth++;
    if (sign === ']' || sign === '}') depth--;
  } while (depth > 0 && scanner.getPosition() < text.length);
  return scanner.getPosition();
}
