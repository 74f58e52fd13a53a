// What the schema is made of, and others need without it.

export const AGENT_NAMES = ['cursor', 'claude', 'codex', 'gemini', 'copilot', 'opencode'] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

/** The longest time limit. A timer of Node's fires at once beyond 2³¹ ms. */
export const MAX_SECONDS = 2_000_000;

/** The address of a page that a server on this machine can serve. */
export const LOCAL_PAGE =
  /^https?:\/\/(?:(?:[a-zA-Z\d-]+\.)*localhost|127\.0\.0\.\d{1,2}|\[::1\])(?::(?:[1-5]?\d{1,4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5]))?(?:[/?#].*)?$/;
