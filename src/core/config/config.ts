// Only types come from the schema, so that importing this file does not load zod.
import type { output } from 'zod/mini';
import type { configSchema, verifierSchema } from './schema';

export const AGENT_NAMES = ['cursor', 'claude', 'codex', 'gemini', 'copilot', 'opencode'] as const;
export type AgentName = (typeof AGENT_NAMES)[number];
export type AgentChoice = NonNullable<Config['agent']>;

/** The longest time limit. A timer of Node's fires at once beyond 2³¹ ms. */
export const MAX_SECONDS = 2_000_000;

/** A check that decides whether work is done. A string in a file is short for `{ run }`. */
export type Verifier = Exclude<output<typeof verifierSchema>, string>;

/** Flags, `.ralph/config.json` and editor settings, merged and with defaults filled in. */
export interface Config extends Omit<output<typeof configSchema>, 'verifiers'> {
  /** Unset means: detect them. */
  verifiers?: Verifier[];
}
