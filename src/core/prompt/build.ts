import type { Verifier } from '../config/config';
import type { Story } from '../plan/plan';
import { maskSecrets } from '../process/secrets';
import { inEnglish } from '../text/language';
import { headBytes } from '../text/plain';
import { bullets, fit, PROMPT_BYTES, type Section } from './fit';
import {
  AUTHOR_INSTRUCTIONS,
  AUTHORED_ADVICE,
  FIX_INSTRUCTIONS,
  REPEAT_INSTRUCTIONS,
  STORY_INSTRUCTIONS,
} from './instructions';
import { contextSections, type PlanContext } from './plan-context';
import { readProgress } from './progress';
import { backgroundSections, checkText, storyText } from './story-text';

/** Why the last attempt was not enough. */
export interface Feedback {
  headline: string;
  /** The problems, the most important first. */
  details: string[];
  /** The end of the red output. */
  output?: string;
  logs: string[];
}

/** What every kind of loop tells its agent. */
export interface Setting {
  /** The project's. A story names its own. */
  verifiers: Verifier[];
  progressFile: string;
  /** The text of the progress file. */
  progress: string;
  protect: string[];
  allow?: string[];
  testEdits: 'explain' | 'forbid';
  feedback?: Feedback;
  /** The call is to write the story's tests, and not to do it. */
  isAuthor?: boolean;
}

/** The room that the loop's own words keep beside a long prompt of the user's. */
const LEAST_BYTES = 10_000;
const UNRELATED_BYTES = 2000;

function projectSections(s: Setting & { story?: Story }): Section[] {
  const own = s.story?.verify.length ? ["The story's own, which it lists below"] : [];
  const limits = [
    !s.isAuthor && `The progress file is ${s.progressFile}.`,
    s.testEdits === 'forbid' &&
      (s.isAuthor
        ? 'Put your tests in new files: those that exist are put back.'
        : 'Do not change existing tests: they are put back, whatever the explanation.'),
    s.protect.length > 0 && `Do not change: ${s.protect.join(', ')}`,
    s.allow && `Change only: ${s.allow.join(', ')}`,
  ].filter((limit) => typeof limit === 'string');
  return [
    { heading: 'Checks', text: bullets([...s.verifiers.map(checkText), ...own]), weight: 3 },
    { heading: 'This project', text: bullets(limits), weight: 3 },
  ];
}

function historySections({ progress, feedback }: Setting): Section[] {
  const { guardrails, lessons, tail } = readProgress(progress);
  return [
    { heading: 'Guardrails', text: guardrails, weight: 6 },
    { heading: 'Lessons of earlier iterations', text: bullets(lessons), weight: 6, keep: 'end' },
    { heading: 'Recent progress', text: tail, weight: 2, keep: 'end' },
    {
      heading: 'What is still wrong',
      text: feedback && `${inEnglish(feedback.headline)}\n\n${bullets(feedback.details.map(inEnglish))}`,
      weight: 8,
    },
    { heading: 'End of the output', text: inEnglish(feedback?.output ?? ''), weight: 2, keep: 'end' },
    { heading: 'Full logs', text: bullets(feedback?.logs ?? []), weight: 2 },
  ];
}

export function storyPrompt(
  s: Setting &
    PlanContext & {
      story: Story;
      planFile: string;
      attempt: number;
      maxAttempts: number;
      /** The problems that the story must solve. */
      targets: string[];
      /** The problems of which it must solve one, for want of a target, and those that it may leave. */
      owed?: string[];
      unrelated?: string[];
      /** The tests that were written first: their paths, and the ref that keeps them. */
      authored?: { files: string[]; ref: string };
      parked: string[];
      /** How the story ended before it was opened again. */
      earlier?: string;
      /** The user's words, from a retry. */
      note?: string;
    },
): string {
  const where = `From ${s.planFile}. This is attempt ${s.attempt} of ${s.maxAttempts}.`;
  return fit(s.isAuthor ? AUTHOR_INSTRUCTIONS : STORY_INSTRUCTIONS, [
    ...projectSections(s),
    {
      heading: 'The story',
      text: `${where}\n\n${storyText(s.isAuthor ? { ...s.story, mayChange: [] } : s.story)}`,
      weight: 12,
      source: `${s.planFile}, from line ${s.story.line}`,
    },
    ...backgroundSections(s.story, s.planFile),
    ...contextSections(s.story, s),
    {
      heading: 'The tests that were written first',
      text:
        s.authored && `${AUTHORED_ADVICE} They are kept in ${s.authored.ref}\n\n${bullets(s.authored.files)}`,
      weight: 8,
    },
    {
      heading: 'Problems that this story must solve',
      text: bullets(s.isAuthor ? [] : s.targets.map(inEnglish)),
      weight: 4,
    },
    {
      heading: 'The checks are red: besides the story, solve at least one of these',
      text: bullets(s.owed?.map(inEnglish) ?? []),
      weight: 4,
    },
    {
      heading: 'Failing before this story (not yours to solve)',
      text: headBytes(bullets(s.unrelated?.map(inEnglish) ?? []), UNRELATED_BYTES),
      weight: 1,
    },
    { heading: 'An earlier attempt, which was set aside', text: s.earlier, weight: 2 },
    { heading: 'From the user', text: s.note, weight: 6 },
    { heading: 'Parked stories (not yours to do)', text: bullets(s.parked), weight: 1 },
    ...historySections(s),
  ]);
}

export function fixPrompt(s: Setting & { context?: string }): string {
  return fit(FIX_INSTRUCTIONS, [
    ...projectSections(s),
    { heading: 'From the user', text: s.context, weight: 12 },
    ...historySections(s),
  ]);
}

/** The user's prompt comes last, and whole. */
export function repeatPrompt(
  s: Setting & { prompt: string; promise?: string; iteration: number; maxIterations: number },
): string {
  const task = `\n## The task\n\n${maskSecrets(s.prompt)}\n`;
  const promise =
    s.promise && `The completion promise is \`<promise>${s.promise}</promise>\`, word for word.`;
  const sections = [
    ...projectSections(s),
    { heading: 'Completion promise', text: promise, weight: 12 },
    { heading: 'Iteration', text: `This is iteration ${s.iteration} of ${s.maxIterations}.`, weight: 1 },
    ...historySections(s),
  ];
  return (
    fit(REPEAT_INSTRUCTIONS, sections, Math.max(LEAST_BYTES, PROMPT_BYTES - Buffer.byteLength(task))) + task
  );
}
