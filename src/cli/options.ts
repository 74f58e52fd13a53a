import { t } from '@vscode/l10n';
import {
  HOST_NAMES,
  type HostName,
  LOOP_OPTIONS,
  type LoopOptions,
  oneOf,
  type OptionTable,
  type RunRequest,
  words,
} from '../core/api';

/** Every option of every command, as parsed. */
export interface Options extends LoopOptions {
  ci?: boolean;
  afterIteration?: boolean;
  live?: boolean;
  json?: boolean;
  follow?: boolean;
  raw?: boolean;
  merge?: boolean;
  pr?: boolean;
  fix?: boolean;
  chat?: HostName;
  remove?: boolean;
  blocked?: string;
  testsChanged?: string;
  fromIssues?: string | true;
  fromProblems?: 'file' | 'code' | true;
}

export const OPTIONS: OptionTable<Options> = {
  ...LOOP_OPTIONS,
  ci: { help: () => t`write a GitHub Actions workflow that works on the stories side by side` },
  afterIteration: { help: () => t`let the current iteration finish first` },
  live: { help: () => t`also spend one small call of the agent, in a scratch repository` },
  json: { help: () => t`print JSON` },
  follow: { help: () => t`keep printing until the run ends` },
  raw: { help: () => t`with an iteration: print its logs as they were written, as into a pipe` },
  merge: { help: () => t`check the merge into the branch that it began from, and if green make it` },
  pr: { help: () => t`if green, push the branch and open or update its pull request` },
  fix: { help: () => t`run a fix loop on what is red or conflicts, on a new branch` },
  chat: { value: '<cursor|claude>', parse: oneOf(HOST_NAMES), help: () => t`for a loop inside that chat` },
  remove: { help: () => t`with --chat: remove what it installed` },
  blocked: { value: '<why>', parse: words, help: () => t`the story cannot go on without a person` },
  testsChanged: { value: '<why>', parse: words, help: () => t`why existing tests or checks had to change` },
  fromIssues: {
    value: '[label]',
    parse: words,
    help: () => t`use no agent: one story for each open GitHub issue, or each with that label`,
  },
  fromProblems: {
    value: '[file|code]',
    parse: oneOf(['file', 'code'] as const),
    help: () => t`use no agent: one story for each file, or each diagnostic code, that has problems`,
  },
};

/** One use of a command. */
export interface Call {
  name: string;
  args: string[];
  options: Options;
  /** What every request to the core begins with. */
  where: Omit<RunRequest, 'goal'>;
}
