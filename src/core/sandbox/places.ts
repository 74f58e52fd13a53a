// Places outside the project, as a shell would name them. One whose variable is unset does not apply.

const USUAL_VALUES: Record<string, string> = {
  XDG_CACHE_HOME: '~/.cache',
  XDG_CONFIG_HOME: '~/.config',
  XDG_DATA_HOME: '~/.local/share',
  XDG_STATE_HOME: '~/.local/state',
  CARGO_HOME: '~/.cargo',
  GOPATH: '~/go',
  GRADLE_USER_HOME: '~/.gradle',
  CLAUDE_CONFIG_DIR: '~/.claude',
  CODEX_HOME: '~/.codex',
  COPILOT_HOME: '~/.copilot',
  GEMINI_CLI_HOME: '~',
};

/** The absolute path of a place, or undefined where it has none. */
export function expand(place: string, env: NodeJS.ProcessEnv, home: string): string | undefined {
  const [, name, rest = ''] = /^\$(\w+)(.*)$/s.exec(place) ?? [];
  const base = name === undefined ? place : [env[name], USUAL_VALUES[name]].find(Boolean);
  const full = base && (base + rest).replace(/^~(?=\/|$)/, () => home);
  return full?.startsWith('/') ? full : undefined;
}

/** The package caches, by the program that keeps them. They hold no folder that global installs go to. */
export const CACHES: Record<string, string[]> = {
  git: ['$XDG_CACHE_HOME', '$PIP_CACHE_DIR', '$UV_CACHE_DIR'],
  npm: ['~/.npm', '$npm_config_cache', '$NPM_CONFIG_CACHE'],
  pnpm: ['$XDG_DATA_HOME/pnpm/store', '$PNPM_HOME/store'],
  yarn: ['~/.yarn/berry', '$YARN_CACHE_FOLDER'],
  bun: ['~/.bun/install/cache'],
  cargo: ['$CARGO_HOME/registry', '$CARGO_HOME/git'],
  go: ['$GOPATH/pkg', '$GOMODCACHE', '$GOCACHE'],
  java: ['~/.m2/repository', '~/.m2/wrapper', '$GRADLE_USER_HOME'],
  dotnet: [
    ...['~/.nuget/packages', '~/.nuget/NuGet', '$NUGET_PACKAGES', '$XDG_DATA_HOME/NuGet'],
    ...['~/.dotnet', '~/.aspnet/DataProtection-Keys'],
  ],
};

export const MAC_CACHES = ['~/Library/Caches', '~/Library/pnpm/store'];

/** On macOS an agent CLI renews its login there. If it cannot save the new token, the old one is void all the same. */
export const KEYCHAINS = '~/Library/Keychains';

/** Programs and settings that lie in a folder which has to be writable. */
export const KEPT = [
  ...['dotnet', 'host', 'packs', 'sdk', 'shared', 'tools'].map((name) => `~/.dotnet/${name}`),
  '~/.nuget/NuGet/NuGet.Config',
  '$GRADLE_USER_HOME/gradle.properties',
  '$GRADLE_USER_HOME/init.d',
  // Any agent may be pointed to its plan there.
  '~/.cursor/plans',
];

const BROWSERS = [
  'google-chrome',
  'chromium',
  'microsoft-edge',
  'BraveSoftware',
  'vivaldi',
  'opera',
  'mozilla',
];
const MAC_APPS = [
  'Google/Chrome',
  'Chromium',
  'Microsoft Edge',
  'BraveSoftware',
  'Vivaldi',
  'Arc',
  'Firefox',
];
/** An editor keeps the logins of its own agent. */
const EDITORS = ['Cursor', 'Code'];

export const SECRETS = [
  ...['~/.ssh', '~/.gnupg', '$GNUPGHOME', '~/.password-store', '$XDG_DATA_HOME/keyrings'],
  ...['~/.aws', '$AWS_SHARED_CREDENTIALS_FILE', '~/.azure', '$AZURE_CONFIG_DIR', '~/.oci', '~/.kube'],
  ...['$XDG_CONFIG_HOME/gcloud', '$CLOUDSDK_CONFIG', '$XDG_CONFIG_HOME/doctl', '~/.docker/config.json'],
  ...['~/.terraform.d/credentials.tfrc.json', '~/.vault-token', '$XDG_CACHE_HOME/huggingface/token'],
  ...['$XDG_CONFIG_HOME/gh', '$GH_CONFIG_DIR', '$XDG_CONFIG_HOME/glab-cli', '~/.netrc'],
  ...['~/.git-credentials', '$XDG_CONFIG_HOME/git/credentials', '$XDG_CACHE_HOME/git/credential'],
  ...[
    '~/.mozilla',
    '~/snap/firefox',
    '~/snap/chromium',
    '~/.var/app',
    '~/Library/Safari',
    '~/Library/Cookies',
  ],
  ...BROWSERS.flatMap((name) => [`$XDG_CONFIG_HOME/${name}`, `$XDG_CACHE_HOME/${name}`]),
  ...EDITORS.map((name) => `$XDG_CONFIG_HOME/${name}/User/globalStorage`),
  ...[...MAC_APPS, ...EDITORS.map((name) => `${name}/User/globalStorage`)].map(
    (name) => `~/Library/Application Support/${name}`,
  ),
  // Through its sockets, a Windows program would be started outside the sandbox.
  '/run/WSL',
];
