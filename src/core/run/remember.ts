import { addLessons, setNotesAside } from '../prompt/progress';
import type { ReasonCode } from '../verdict/reasons';
import type { Verdict } from '../verdict/verdict';
import type { Task, Verification } from '../verify/task';

/** What an agent has learnt on its way to one of these is nothing to teach the next. */
const SHORTCUTS: ReasonCode[] = ['forbidden', 'suppressed', 'weakened'];

/** Lessons stay for every later prompt. The notes of a rejected attempt at a story tell of work that may not last. */
export function remember(
  { workspace: { own } }: Verification,
  { story }: Task,
  verdict: Verdict,
  { lessons = [], notes = [] }: { lessons?: string[]; notes?: string[] },
): void {
  const rejection = verdict.kind === 'accepted' ? undefined : verdict.reason.code;
  if (lessons.length > 0 && !SHORTCUTS.some((code) => code === rejection))
    own.editProgress((text) => addLessons(text, lessons));
  if (notes.length > 0 && story && rejection) own.editProgress((text) => setNotesAside(text, notes));
}
