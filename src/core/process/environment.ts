/** Holds the tags that a process inherits. They identify it wherever it goes in the process tree. */
const TAGS_VARIABLE = 'RALPH_PROCESS_TAGS';

const NOT_INHERITED = [
  // Electron programs, such as Cypress, would start as plain Node.
  /^ELECTRON_RUN_AS_NODE$/i,
  // The editor's internals. Its git credential prompt needs the VSCODE_GIT_ ones.
  /^VSCODE_(?!GIT_)/i,
  // Set inside a git hook, these point every git command at that hook's repository.
  /^GIT_(DIR|INDEX_FILE|WORK_TREE|COMMON_DIR|PREFIX)$/i,
  // With this, `node --test` runs no tests and exits 0.
  /^NODE_TEST_CONTEXT$/i,
];

/** Our environment without what would mislead a child, plus `extra`, in which `undefined` removes. */
export function childEnvironment(
  extra: NodeJS.ProcessEnv = {},
  inherited = process.env,
  platform = process.platform,
): NodeJS.ProcessEnv {
  const kept = Object.entries(inherited).filter(([name]) => !NOT_INHERITED.some((rule) => rule.test(name)));
  const byName = new Map(
    [...kept, ...Object.entries(extra)].map((entry) => [canonical(entry[0], platform), entry]),
  );
  return Object.fromEntries([...byName.values()].filter(([, value]) => value !== undefined));
}

/** Reads a variable as the system would. A copy of `process.env` no longer ignores case on Windows. */
export function variable(
  env: NodeJS.ProcessEnv,
  name: string,
  platform = process.platform,
): string | undefined {
  return Object.entries(env).findLast(([key]) => canonical(key, platform) === canonical(name, platform))?.[1];
}

/** Adds to the inherited tags, so that an outer loop still finds what an inner one started. */
export function withTags(env: NodeJS.ProcessEnv, tags: string[]): NodeJS.ProcessEnv {
  const all = [env[TAGS_VARIABLE], ...tags.map(encodeURIComponent)];
  return { ...env, [TAGS_VARIABLE]: all.filter(Boolean).join(',') };
}

/** Looks for a tag in an environment as the system lists it, separated by NULs or spaces. */
export function hasTag(listing: string, tag: string): boolean {
  const tags = new RegExp(`(?:^|[\\0 ])${TAGS_VARIABLE}=([^\\0 ]+)`).exec(listing)?.[1];
  return tags?.split(',').includes(encodeURIComponent(tag)) ?? false;
}

function canonical(name: string, platform: NodeJS.Platform): string {
  return platform === 'win32' ? name.toUpperCase() : name;
}
