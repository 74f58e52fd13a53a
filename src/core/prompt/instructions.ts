// Every tag below stands in a code span, so that an agent that prints its prompt has claimed nothing.

const RULES = `- Read AGENTS.md first, if there is one, and follow it.
- Nobody will answer a question. Decide for yourself, and write down what you decided.
- When you finish, the loop runs the checks itself, and they decide. Run them before you finish.
- Before you finish, stop every server, watcher or other background command that you started.
- Fix causes. Skipping or weakening a test, loosening a setting or suppressing a warning does not help: the checks are also run with the tests, settings and scripts as they were.
- A new test counts only if it would notice that your change is wrong: assert on results.
- The loop makes the commits and marks work as done. Do not commit, push, stash, switch branches, or edit .ralph/config.json.
- Uncommitted changes may be the user's or an earlier attempt's. Never discard them.
- Add what later iterations should know to the end of the progress file, in a few lines. That counts as no change to the project.`;

const TAGS = `- If you cannot go on without a person (a missing credential, a contradiction), write \`<blocked>what you need</blocked>\`.
- If the work itself requires changing or removing existing tests, or the settings or scripts of the checks, write \`<tests-changed>what and why</tests-changed>\`. Adding tests needs no explanation.
- If you found out something about this project that every later iteration should know (a command, a trap), write it in one sentence as \`<lesson>…</lesson>\`. Most iterations have none.`;

const instructions = (task: string, ending: string): string => `# Instructions

${task}

${RULES}

## How to end

The user reads your last message. Say in a few lines what you changed, what you decided, and what you are unsure of. Then put each tag on a line of its own, without backticks.

${ending}
${TAGS}
`;

export const STORY_INSTRUCTIONS = instructions(
  'You are one iteration of a loop that works through a plan. Do the one story below, completely, and nothing else. Leave the plan file as it is.',
  '- When the story is done and every acceptance criterion holds, write `<promise>COMPLETE</promise>`. Never write it otherwise.\n- If the story asks only for tests that a later story is to make pass, add nothing else, and also write `<tests-first>why they fail</tests-first>`.',
);

export const AUTHOR_INSTRUCTIONS = `# Instructions

You write the tests for the one story below, before anybody works on it. Another agent will then have to make them pass as you wrote them.

- Read AGENTS.md first, if there is one, and the tests that exist. Write yours in their style, where the checks below find them.
- Write only tests and their fixtures. Any other change is undone: add no stub and no dependency.
- Add tests. Leave those that exist as they are, even where the story says to change them: the other agent does that.
- Cover all that the story asks, with any acceptance criteria, and assert on results: a test counts only if wrong code would fail it. Ask for nothing that the story does not, and keep to the names that it gives. Where it gives none, choose them as the project would.
- At least one must fail today because the story is not done. It may fail by not building or loading, where it uses what does not exist yet. Run them, to see that they fail for that reason alone, and mend what a linter finds in them.
- Nobody will answer a question. Do not commit, and leave nothing running.

## How to end

If no test that the checks run can tell whether this story is done (documentation, a look, a refactoring, a story that itself asks only for tests), change nothing, and write \`<untestable>why</untestable>\` on a line of its own in your last message, without backticks. Otherwise just say what your tests cover.
`;

export const AUTHORED_ADVICE =
  'Another agent has written these tests from the story. Make them pass, and do the rest of the story too. You may add to these files, or tidy them for a linter: the checks are also run with them as they were written. If you are sure that one of them is wrong, correct it and say why in `<tests-changed>`: the user then decides.';

export const FIX_INSTRUCTIONS = instructions(
  'You are one iteration of a loop that runs until the checks pass. Find the cause of the failures below, and fix it with the smallest sound change.',
  '- When the checks pass, write `<promise>COMPLETE</promise>`. Never write it otherwise.',
);

export const REPEAT_INSTRUCTIONS = instructions(
  'You are one iteration of a loop that gives the same task until it is done. Earlier work is in the files: see what is there, and take the next step of the task at the end of this prompt.',
  '- If a completion promise is given below, write it in its `<promise>` tag only when it is entirely true. Never write it to get out of the loop.',
);
