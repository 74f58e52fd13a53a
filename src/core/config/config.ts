import type { output } from 'zod/mini';
import type { configSchema, verifierSchema } from './schema';

/** A check that decides whether work is done. A string in a file is short for `{ run }`. */
export type Verifier = Exclude<output<typeof verifierSchema>, string>;
export type PageVerifier = Extract<Verifier, { page: string }>;

/** Flags, `.ralph/config.json` and editor settings, merged and with defaults filled in. */
export interface Config extends Omit<output<typeof configSchema>, 'verifiers'> {
  /** Unset means: detect them. */
  verifiers?: Verifier[];
}

export type AgentChoice = NonNullable<Config['agent']>;
