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
export type PageVerifier = Extract<Verifier, { page: string }>;

/** The address of a page that a server on this machine can serve. */
export const LOCAL_PAGE =
  /^https?:\/\/(?:(?:[a-zA-Z\d-]+\.)*localhost|127\.0\.0\.\d{1,2}|\[::1\])(?::(?:[1-5]?\d{1,4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5]))?(?:[/?#].*)?$/;

/** Flags, `.ralph/config.json` and editor settings, merged and with defaults filled in. */
export interface Config extends Omit<output<typeof configSchema>, 'verifiers'> {
  /** Unset means: detect them. */
  verifiers?: Verifier[];
}
