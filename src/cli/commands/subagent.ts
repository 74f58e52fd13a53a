import { harmless, historyOf, judgeStory, nextStory, type Step } from '../../core/api';
import { EXIT_CODES } from '../exit';
import type { Call } from '../options';
import { watched } from '../screen';

// These are read by an agent.
const HOW_TO_END = `## How to end here

Tags are not read here. When the story is done, run the same command with \`judge\` in place of \`next\`.
In place of the other tags, add \`--blocked "what you need"\` or \`--tests-changed "what and why"\`.`;
const SETTLED = 'This story is over. Stop here and report the verdict. Stories are left for the next call.';
const ENDED = 'The run has ended. Stop here and report that.';

/** `next` and `judge`. */
export function subagent({ name, where, options: { blocked, testsChanged } }: Call): Promise<number> {
  return watched(async (watching, screen) => {
    screen.recall(historyOf(where.cwd, name === 'next' ? name : 'judge'));
    const step = await (name === 'next'
      ? nextStory(where, watching)
      : judgeStory(where.cwd, { blocked, testsChanged }, watching));
    process.stdout.write(`\n${instructions(step)}\n`);
    if (step.kind === 'ended') return EXIT_CODES[step.end.outcome];
    return name === 'next' || (step.kind === 'settled' && step.accepted) ? 0 : 1;
  });
}

function instructions(step: Step): string {
  if (step.kind === 'work') return `${harmless(step.prompt).trimEnd()}\n\n${HOW_TO_END}`;
  return step.kind === 'settled' ? SETTLED : ENDED;
}
