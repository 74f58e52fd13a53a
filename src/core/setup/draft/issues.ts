import { t } from '@vscode/l10n';
import { RalphError } from '../../error';
import type { NewStory } from '../../plan/plan';
import { gh } from '../../process/gh';
import { oneLine, plain } from '../../text/plain';

export interface Issue {
  number: number;
  title: string;
  body: string | null;
  labels: { name: string }[];
}

/** As many as a plan can hold. gh turns the pages. */
const MOST_ISSUES = 20_000;
/** gh finds a label by GitHub's search, which gives no more than this. */
const MOST_FOUND = 1000;

/** Comments and invisible characters. Code is matched so that it is kept. */
const UNSEEN = /(```[^]*?```|`[^`\n]+`)|<!--[^]*?-->|[\u{e0000}-\u{e007f}]/gu;

/** The open issues of the repository at `root`, the oldest first. */
export async function openIssues(
  root: string,
  label: string | undefined,
  signal?: AbortSignal,
): Promise<Issue[]> {
  const list = async (...filter: string[]): Promise<Issue[]> => {
    const format = ['--json', 'number,title,body,labels', '--jq', '.[]'];
    const args = ['issue', 'list', '--state', 'open', '--limit', String(MOST_ISSUES), ...format, ...filter];
    const lines = await gh(root, args, { signal });
    return lines.flatMap(readIssues).sort((a, b) => a.number - b.number);
  };
  if (label === undefined) return list();
  // gh reads the value as a line of CSV.
  const found = await list('--label', /[",]/.test(label) ? `"${label.replaceAll('"', '""')}"` : label);
  if (found.length < MOST_FOUND) return found;
  return (await list()).filter(({ labels }) =>
    labels.some(({ name }) => name.toLowerCase() === label.toLowerCase()),
  );
}

function readIssues(line: string): Issue | Issue[] {
  try {
    return JSON.parse(line.trim() || '[]') as Issue | Issue[];
  } catch {
    const message = t`gh printed something other than issues: ${oneLine(line)}`;
    throw new RalphError('git', message, t`Update gh, then try again.`);
  }
}

/** Only prose is taken from an issue, and only what GitHub shows of it: a stranger wrote it. */
export function storyForIssue({ number, title, body }: Issue): NewStory {
  const shown = (text: string): string =>
    plain(text)
      .replace(UNSEEN, (_, code?: string) => code ?? '')
      .trim();
  return {
    id: `issue-${number}`,
    title: oneLine(shown(title), 300) || `Issue ${number}`,
    description: shown(body ?? '') || undefined,
    issue: number,
  };
}
