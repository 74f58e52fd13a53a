import { inOrder } from '../plan/pick';
import type { Story } from '../plan/plan';
import { oneLine } from '../text/plain';
import { bullets, quoted, type Section } from './fit';

/** What the user asked for, and the file that says it. */
export interface PlanGoal {
  text: string;
  file: string;
}

/** What a story is a part of. */
export interface PlanContext {
  goal?: PlanGoal;
  stories?: readonly Story[];
}

const NEIGHBOURS = 8;

const storyLine = ({ id, title, done }: Story): string =>
  `${oneLine(id, 40)} (${done ? 'done' : 'open'}): ${oneLine(title, 120)}`;

export const goalSection = (goal: PlanGoal | undefined, weight: number): Section => ({
  heading: 'The goal of the whole plan',
  text: goal && quoted(goal.text),
  weight,
  source: goal?.file,
});

/** The goal, and a line for each of the stories that come just before and after this one. */
export function contextSections(story: Story, { goal, stories = [] }: PlanContext): Section[] {
  const all = inOrder(stories);
  const at = all.findIndex(({ id }) => id === story.id);
  const near = all.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1);
  const lines = near.map((one) => (one.id === story.id ? '(this story)' : storyLine(one)));
  return [
    // Another tool's plan says it among the story's background.
    goalSection(goal?.text === story.background?.plan ? undefined : goal, 6),
    {
      heading: 'The stories around it (not yours to do)',
      text: lines.length > 1 ? bullets(lines) : undefined,
      weight: 4,
    },
  ];
}
