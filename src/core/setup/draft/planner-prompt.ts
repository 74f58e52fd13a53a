import type { Verifier } from '../../config/config';
import { verifierLabel } from '../../config/verifier';
import type { Story } from '../../plan/plan';
import { headBytes, oneLine, plain } from '../../text/plain';

const SHOWN_STORIES = 60;
const ANSWER_BYTES = 24_000;

// It shows no example in JSON, which an agent that prints its prompt would seem to have answered.
const INSTRUCTIONS = `# Instructions

Break the goal below into stories. Each story will be given to a coding agent that knows nothing of the others, and the project's checks will decide whether it is done.

- Change no file. Read the project first, and its AGENTS.md if it has one.
- Nobody will answer a question. Where the goal leaves a choice, make it and state it in the story.
- Make each story small enough for one sitting. Each must leave the project building and its tests passing, and one that changes behaviour brings its own tests.
- If the project has no code yet, the first story sets up the build and a test runner.
- Write titles, descriptions and criteria in the language of the goal.

## How to end

End your last message with one JSON array of objects, in the order in which the work should be done. The keys of a story:

- "id": short and unique, such as US-001.
- "title": one line that says what to do. If it names a file, a test or a diagnostic code that has failures today, the story is done only once they are gone.
- "description": what to build and where, complete in itself.
- "acceptanceCriteria": a list of statements that can each be checked.
- "dependsOn": a list of the ids of stories that it cannot be done without.
- "verify": a shell command, or a list of them, run in the project's folder, that fails today and exits 0 once the story is done. It may run a test file that the story is to add, or filter for such tests, even if it passes today for finding none. Do not join separate checks with &&. It must end by itself, need no network and change no file that git tracks. Leave it out where no command can tell, as for documentation or a refactoring: the user is told that a story is proven when it passes, and a search for words proves neither.
- "mayChange": a list of globs of the existing tests, or settings of the checks, that the story cannot be done without changing. Most stories have none. New tests need no entry.
`;

const PAGE_INSTRUCTIONS = `For a story that changes what a web page shows, "verify" may be an object, or a list of commands and such objects. Its keys are "page" (the page's address on localhost, with its port), "serve" (the command that serves it on that port and keeps running) and "shows" (a list of texts that a reader sees there only once the story is done; state them in the story too). The server is started and the page is opened in a browser, with no click and no login.
`;

const TESTS_FIRST = `Each story's tests are written before its work, by another agent that sees only the story. So name in it the files, functions or routes that the tests are to call, with their arguments and results. The user wants these tests, and a story gets them only if its "verify" is left out, or has a command that selects nothing but its new tests, by file or by filter. That agent writes none for documentation or a refactoring, so ask for none there: they would only freeze it.
`;

export interface Brief {
  goal: string;
  existing: readonly Story[];
  verifiers: Verifier[];
  /** Without one, a plan with a page verifier could not start. */
  hasBrowser: boolean;
  testsFirst: boolean;
  /** The answer before this one, and why it could not be used. */
  rejected?: { answer: string; fault: string };
}

export function plannerPrompt(brief: Brief): string {
  const { goal, existing, verifiers, hasBrowser, testsFirst, rejected } = brief;
  const stories = existing
    .slice(-SHOWN_STORIES)
    .map(({ id, title, done }) => `- ${oneLine(id)} (${done ? 'done' : 'open'}): ${oneLine(title, 120)}`);
  const system = process.platform === 'win32' ? 'Windows, with cmd.exe' : 'Unix, with sh';
  const sections: [heading: string, text: string | undefined][] = [
    ['The goal', plain(goal).trim()],
    ['The system that runs the commands', system],
    ['The checks that run after every story', verifiers.map((one) => `- ${verifierLabel(one)}`).join('\n')],
    [
      'Already in the plan: do not repeat these or reuse their ids, but you may depend on them',
      stories.join('\n'),
    ],
    ['Your last answer', rejected && headBytes(plain(rejected.answer), ANSWER_BYTES).trim()],
    ['Why it could not be used', rejected && `${rejected.fault}\n\nGive the whole array again, corrected.`],
  ];
  return [
    INSTRUCTIONS,
    ...(testsFirst ? [TESTS_FIRST] : []),
    ...(hasBrowser ? [PAGE_INSTRUCTIONS] : []),
    ...sections.flatMap(([heading, text]) => (text ? `# ${heading}\n\n${text}\n` : [])),
  ].join('\n');
}
