/** What went wrong, for a program. The editor picks the button that leads to the fix by it. */
export type ErrorCode =
  | 'usage'
  | 'config'
  | 'plan'
  | 'no-plan'
  | 'several-plans'
  | 'no-repository'
  | 'git'
  | 'no-agent'
  | 'agent'
  | 'login'
  | 'permissions'
  | 'no-verifier'
  | 'verifier'
  | 'busy'
  | 'disk'
  | 'internal';

export interface Place {
  /** An absolute path. */
  file: string;
  /** From 1. */
  line?: number;
  /** From 1. */
  column?: number;
}

/** An error as it is stored in the journal and shown by the views. */
export interface Failure {
  code: ErrorCode;
  /** What happened, as a sentence. It does not repeat `place`. */
  message: string;
  /** What to do about it, as a sentence. */
  remedy: string;
  place?: Place;
  /** A document that stories can be drafted from, where a plan was wanted. An absolute path. */
  draftFrom?: string;
}

/** The one error type. Anything else that reaches the user is a bug. */
export class RalphError extends Error implements Failure {
  draftFrom?: string;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly remedy: string,
    readonly place?: Place,
  ) {
    super(message);
  }
}

/** The code of a Node system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** For a reading whose failure only means that there is nothing to find. */
export function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** What `work` gives, or else what `instead` makes of an error of that class. Any other error goes on. */
export function catching<Caught, T, Instead>(
  kind: new (...args: never[]) => Caught,
  work: () => T,
  instead: (error: Caught) => Instead,
): T | Instead {
  try {
    return work();
  } catch (error) {
    if (error instanceof kind) return instead(error);
    throw error;
  }
}
