import type { RunRequest } from '../../core/api';

/** The runner's arguments. A prompt travels in `promptFile`, because Windows limits a command line's length. */
export function runnerArguments(
  { goal, flags, planFile, commit, worktree, finishing }: Omit<RunRequest, 'cwd'>,
  promptFile: string,
): string[] {
  const options: Record<string, string | number | boolean | string[] | undefined> = {
    ...(goal.kind === 'stories' && { plan: planFile, story: goal.story, jobs: goal.jobs }),
    ...(goal.kind === 'fix' && { context: goal.context, commit }),
    ...(goal.kind === 'prompt' && {
      'prompt-file': promptFile,
      'completion-promise': goal.promise,
      continue: goal.keepConversation,
      commit,
    }),
    'max-iterations': flags.maxIterations,
    'max-hours': flags.maxHours,
    'max-cost': flags.maxCost,
    'max-tokens': flags.maxTokens,
    sandbox: flags.sandbox === true,
    verify: flags.verifiers?.flatMap((verifier) => ('run' in verifier ? verifier.run : [])),
    agent: typeof flags.agent === 'string' && flags.agent,
    model: flags.model,
    worktree,
    ...(finishing && { fix: true, merge: finishing === 'merge', plan: planFile }),
  };
  return [
    finishing ? 'finish' : goal.kind === 'fix' ? 'fix' : 'run',
    ...Object.entries(options).flatMap(([name, given]) =>
      [given].flat().flatMap((value) => (!value ? [] : value === true ? `--${name}` : `--${name}=${value}`)),
    ),
  ];
}
