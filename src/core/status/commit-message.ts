import type { Journal } from '../journal/journal';
import type { Story } from '../plan/plan';
import { quoteAccount } from '../prompt/account';
import { BREAK, inert } from '../text/inert';
import { oneLine } from '../text/plain';
import { trailerText } from './story-commits';

/** `standard` is the subject unless the user has a pattern, which `id` and `title` fill. */
export interface Subject {
  standard: string;
  id: string;
  title: string;
}

export interface Message {
  subject: Subject;
  /** What the agent says that it did. */
  account?: string;
  trailers?: Record<string, string>;
}

/** The usual limit of commit-message hooks. */
const LINE_LENGTH = 100;

/** A story's subject, in the conventional form. `doing` says what a commit does that does not close it. */
export function storySubject({ id, title }: Story, type = 'feat', doing?: string): Subject {
  const start = `${type}: [${oneLine(id)}]`;
  const words = type === 'chore' ? `${doing ?? ''}: ${title}` : title;
  return { standard: `${start} ${shortened(words, start)}`, id, title: doing ? `${doing}: ${title}` : title };
}

const shortened = (title: string, beside: string): string =>
  oneLine(title, Math.max(20, LINE_LENGTH - 1 - beside.length));

/** Titles and agents' words stay text in it. The marker is the line by which the commit is found after a crash. */
export function messageFor(
  { journal, commitMessage }: { journal: Journal; commitMessage: () => string | undefined },
  { subject, account, trailers = {} }: Message,
): { message: string; marker: string } {
  const pattern = commitMessage();
  // The pattern is the user's own, and may mean what it says. It may also put brackets around a value.
  const fill = (text: string): string => inert(`[${text}]`).slice(1, -1);
  const values = {
    id: oneLine(subject.id),
    title: shortened(subject.title, `${pattern ?? ''}${subject.id}`),
  };
  const first = pattern?.replace(/\{(id|title)\}/g, (_, name: keyof typeof values) => fill(values[name]));
  const marker = `Ralph-Commit: ${journal.newRef('c').split('/').slice(2).join('/')}`;
  const lines = Object.entries(trailers).map(([name, value]) => trailer(name, value));
  const body = account ? quoteAccount(account) : [];
  return {
    message: [first ?? inert(subject.standard), '', ...body, ...lines, marker, ''].join('\n'),
    marker,
  };
}

function trailer(name: string, value: string): string {
  const line = `${name}: ${trailerText(value)}`;
  if (name !== 'Ralph-Tests-Changed') return line;
  // Git joins indented lines again. None of them may read as a trailer of its own.
  const parts = line.replace(/(?<!^)Ralph-/g, `Ralph${BREAK}-`).match(/\S.{0,94}(?= |$)|\S{1,95}/gu);
  return (parts ?? []).join('\n ');
}
