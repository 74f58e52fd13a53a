import type { Json } from './json';
import type { Usage } from './reply';

export interface Call {
  root: string;
  /** What it may do without asking. Nobody is there to ask, so the rest is refused. */
  access: 'full' | 'restricted' | 'read-only';
  /** The programs that `restricted` allows. */
  programs: string[];
  model?: string;
  session?: string;
  /** The user's own arguments. There are none for `read-only`. */
  args: string[];
  /** It runs in the loop's sandbox, in which its own may not be able to start. */
  isConfined: boolean;
  /** Names a file outside the repository that belongs to this call. */
  file: (extension: string) => string;
}

/** The prompt is no part of it: that travels on stdin. */
export interface Launch {
  args: string[];
  env?: Record<string, string>;
  /** Written before the start, by path. */
  files?: Record<string, string>;
  /** A JSON file that the CLI writes as it exits, and what it means. A sandbox opens its whole folder. */
  report?: { file: string; read: (report: Json) => AgentEvent[] };
}

export interface Tool {
  /** Of this call of it. */
  id?: string;
  name?: string;
  input?: Json;
}

/** A failure in the CLI's own words, with the HTTP status if it gives one. */
export interface Trouble {
  text?: string;
  status?: number;
}

/** What the streams of all CLIs are translated into. */
export type AgentEvent =
  | { kind: 'session'; id?: string }
  | { kind: 'message'; text?: string }
  /** Part of a message, which runs until the next tool call. */
  | { kind: 'fragment'; text?: string }
  | ({ kind: 'tool' } & Tool)
  /** What the call with that `id` gave back. */
  | { kind: 'result'; id?: string; text?: string; failed?: boolean }
  /** Names the tool, or the `id` of an earlier call. */
  | ({ kind: 'denied' } & Tool)
  /** The call with that `id` goes on in the background, and the CLI will not end before it does. */
  | { kind: 'background'; id?: string }
  /** Adds to the usage so far. */
  | ({ kind: 'usage' } & Usage)
  | ({ kind: 'retry' | 'failed' } & Trouble)
  | { kind: 'limit'; resetsAt?: number }
  /** The agent has answered. `text` stands in if no message was seen. */
  | { kind: 'answered'; text?: string }
  /** The CLI has nothing more to say, and should exit. */
  | { kind: 'end' };

/** All that differs between agent CLIs. */
export interface Adapter {
  program: string;
  /** A command, or the address of the instructions. */
  install: string;
  /** Where its installer puts it: an environment variable, and a folder from there. */
  installedIn?: [base: string, folder: string][];
  /**
   * Where it keeps its login and its conversations, as a shell would name the places. A sandbox opens them to this
   * agent alone. `folders` are made if need be, `others` are not, and `kept` stay read-only.
   */
  state: { folders: string[]; others?: string[]; kept?: string[] };
  login: string;
  /** The environment variable that logs it in where nobody can, as in CI. */
  keyVariable: string;
  /** Asks whether it is logged in, without calling a model. */
  loginStatus?: {
    args: string[];
    read: (exitCode: number | null, output: string) => boolean | undefined;
    /** What in the user's arguments, or in one of the files `settings`, gives it a way in that this overlooks. */
    overlooks: RegExp;
    settings?: (root: string) => string[];
  };
  /** Environment variables that win over a saved login. */
  overridingKeys: string[];
  reportsDollars: boolean;
  /** These figures count from the start of the conversation, not of the call. */
  cumulative?: (keyof Usage)[];
  /** It reports failures on stderr, even in mid-stream. Other CLIs' stderr may quote a tool by then. */
  failsOnStderr?: boolean;
  /** What it dies of when two of it start at the same moment. */
  collision?: RegExp;
  /** Given no prompt, it checks the login, the model and the team's policy, and exits without calling a model. */
  checksBeforePrompt?: boolean;
  /** The HTTP status that an exit code stands for. */
  exitStatus?: Record<number, number>;
  launch(call: Call): Launch;
  read: (event: Json) => AgentEvent[];
  /** For what it tells only in its log, on stderr. */
  readLog?(line: string): AgentEvent[];
}

type Meaning = AgentEvent | false | undefined;

/** Reads an event with the reader that its `field` names. An event that has none means nothing. */
export function by(
  field: string,
  readers: Record<string, (event: Json) => Meaning | Meaning[]>,
): Adapter['read'] {
  const byName = new Map<unknown, (typeof readers)[string]>(Object.entries(readers));
  return (event) => [byName.get(event.text(field))?.(event)].flat().filter((meaning) => !!meaning);
}

/** One word, so that a value can never pass for another option. Nothing without a value. */
export function option(name: string, value: string | undefined): string[] {
  return value ? [`${name}=${value}`] : [];
}
