import path from 'node:path';
import { looseHead } from '../git/head';
import { gitSync } from '../git/program';
import { isInRepository, keyOf, type Project, toGitPath } from '../git/project';
import type { StoryKey } from '../journal/events';
import type { Ledger } from '../journal/ledger';
import { retrieve, store } from '../journal/stored';
import { inert } from '../text/inert';
import { oneLine } from '../text/plain';
import type { Evidence } from '../verdict/verdict';

/** What a commit's trailers say of one story. */
export interface StoryCommit {
  commit: string;
  id: string;
  /** Unset if the commit opened the story again. */
  evidence?: Evidence;
  plan?: string;
  /** The plan's edition and a digest of the title. Release 0.1.0 wrote neither, but has the title in its subject. */
  edition?: string;
  title?: string;
  subject: string;
}

const EVIDENCE: Evidence[] = ['proven', 'tested', 'claimed', 'approved'];
const LOG = ['log', '--no-show-signature', '--encoding=UTF-8', '-z', '--format=%m%H%n%B', '-E'];

/** The trailers by which a commit names its story. A plan outside the repository goes by its file's name. */
export function storyTrailers(
  project: Project,
  { plan, edition = '', title }: StoryKey,
): Record<string, string> {
  const file = isInRepository(project, plan) ? toGitPath(project, plan) : path.basename(plan);
  return { 'Ralph-Plan': file, 'Ralph-Key': `${keyOf(title)}${edition && `-${edition}`}` };
}

export const trailerText = (text: string): string => inert(oneLine(text));

/**
 * For each of the plan's done stories, the commit of this branch that closed it. They are read from the trailers,
 * which go through a merge, a rebase and a clone.
 */
export function findStoryCommits(
  project: Project,
  done: StoryKey[],
  ledger: Ledger,
): Map<string, StoryCommit> {
  const [first] = done;
  if (!first) return new Map();
  const plan = trailerText(storyTrailers(project, first)['Ralph-Plan'] ?? '');
  const stories = new Map(done.map((story) => [trailerText(story.id), story]));
  const commits = readCommits(project).filter((one) => stories.has(one.id) && (one.plan ?? plan) === plan);
  const sameTitle = commits.filter(
    ({ id, title, edition }) => edition !== first.edition && title === keyOf(stories.get(id)?.title ?? ''),
  );
  const editions = new Set([first.edition, ...sameTitle.map(({ edition }) => edition)]);

  const found = new Map<string, StoryCommit>();
  for (const one of commits) {
    const story = stories.get(one.id) ?? first;
    const standing = ledger.standing(story);
    const recorded = standing?.state === 'done' ? standing : undefined;
    const stated = one.subject.slice(one.subject.indexOf('] ') + 2).replace(/…$/, '');
    const belongs =
      one.edition === undefined
        ? recorded || oneLine(story.title).startsWith(stated)
        : editions.has(one.edition);
    // An agent's own commit may have any trailers that it likes.
    if (belongs && (!found.has(story.id) || one.commit === recorded?.commit)) found.set(story.id, one);
  }
  return new Map([...found].filter(([, { evidence }]) => evidence));
}

/** Newest first. They are remembered, so that git is asked only for what differs since HEAD last moved. */
function readCommits(project: Project): StoryCommit[] {
  const head =
    looseHead(project)?.commit ?? gitSync(project.top, ['rev-parse', '-q', '--verify', 'HEAD'])?.trim();
  if (head === undefined) return [];
  const file = path.join(project.treeStore, 'story-commits.json');
  const known = retrieve(file) as { head: string; commits: StoryCommit[] } | undefined;
  if (known?.head === head) return known.commits;

  const log = (range: string): string[] | undefined =>
    gitSync(project.top, [...LOG, '--grep=^ *Ralph-(Story|Reopens): ', '--left-right', range, '--'])?.split(
      '\0',
    );
  const since = known && log(`${known.head}...${head}`);
  const messages = since ?? log(head);
  if (!messages) return [];
  const gone = new Set(messages.filter((one) => one.startsWith('<')).map((one) => /\w+/.exec(one)?.[0]));
  const commits = [
    ...messages.filter((one) => !one.startsWith('<')).flatMap(parseMessage),
    ...(since ? known.commits.filter(({ commit }) => !gone.has(commit)) : []),
  ];
  try {
    store(file, { head, commits });
  } catch {
    // A repository that cannot be written to still has a status.
  }
  return commits;
}

/** A squash merge has the messages of several stories in one. */
function parseMessage(message: string): StoryCommit[] {
  const [, commit = '', subject = ''] = /^.(\w+)\n(.*)/.exec(message) ?? [];
  const [, ...blocks] = message.split(/^ *(?=Ralph-(?:Story|Reopens): )/m);
  return blocks.map((block) => {
    const value = (name: string): string | undefined =>
      new RegExp(`^ *Ralph-${name}: (.*)`, 'm').exec(block)?.[1];
    const [title, edition = title && ''] = value('Key')?.split('-') ?? [];
    const evidence = EVIDENCE.find((one) => one === value('Evidence'));
    const id = inert(value('(?:Story|Reopens)') ?? '');
    return {
      commit,
      id,
      evidence,
      plan: value('Plan'),
      edition,
      title,
      subject: edition === undefined ? subject : '',
    };
  });
}
