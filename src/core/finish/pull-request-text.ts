import { t } from '@vscode/l10n';
import type { Story } from '../plan/plan';
import type { Report } from '../status/report/build';
import type { Item } from '../status/report/item';
import { reportMarkdown } from '../status/report/markdown';

/** By this the loop knows a description as its own. */
export const MARKER = '<!-- ralph-loop: finish rewrites this description while this line is in it -->';

/** GitHub takes 65,536 characters. */
const MAX_LENGTH = 65_000;

/** The report as a description that GitHub takes. It closes the issues of done stories, and no others. */
export function pullRequestBody(
  report: Report,
  diffs: ReadonlyMap<Item, string>,
  stories: readonly Pick<Story, 'done' | 'issue'>[],
): string {
  const open = new Set(stories.filter(({ done }) => !done).map(({ issue }) => issue));
  const issues = new Set(
    stories.flatMap(({ issue }) => (issue === undefined || open.has(issue) ? [] : issue)),
  );
  const closes = [...issues].map((issue) => `Closes #${issue}`).join('\n');
  const body = (most: number, isBrief: boolean): string =>
    [MARKER, abridged(report, diffs, most, isBrief).trimEnd(), closes].filter(Boolean).join('\n\n');

  let text = body(Infinity, false);
  // The agents' accounts and the diffs go first. Then whole items go, since a cut could leave a fence open.
  const longest = Math.max(0, ...report.sections.map(({ items }) => items.length));
  for (let most = longest; text.length > MAX_LENGTH && most >= 0; most = Math.ceil(most * 0.8) - 1)
    text = body(most, true);
  return text;
}

function abridged(report: Report, diffs: ReadonlyMap<Item, string>, most: number, isBrief: boolean): string {
  const shown = new Map<Item, string>();
  const shorten = (item: Item): Item => {
    // Its commands work only on this machine, and hold its paths and the story's id as they are.
    const copy = { ...item, commands: undefined, ...(isBrief && { account: undefined }) };
    if (!isBrief) shown.set(copy, diffs.get(item) ?? '');
    return copy;
  };
  const sections = report.sections.map(({ items, ...section }) => ({
    ...section,
    items: [
      ...items.slice(0, most).map(shorten),
      ...(items.length > most ? [{ title: t`and ${items.length - most} more` }] : []),
    ],
  }));
  return reportMarkdown({ ...report, sections }, shown);
}
