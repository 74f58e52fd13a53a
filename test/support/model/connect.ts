import fs from 'node:fs';
import path from 'node:path';
import { needs } from '../toolchains';
import { ScriptedModel } from './server';

const FAKE_KEY = 'sk-fake-key-for-a-scripted-model';

/** How each CLI is pointed at `url`, and kept from calling anything else. `home` holds files for the sandbox's HOME. */
const SETUPS = {
  claude: (url) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: FAKE_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
  }),
  codex: (url) => ({
    env: { SCRIPTED_KEY: FAKE_KEY },
    home: {
      '.codex/config.toml': [
        'model = "scripted"',
        'model_provider = "scripted"',
        'check_for_update_on_startup = false',
        'analytics.enabled = false',
        'features.plugins = false',
        '[model_providers.scripted]',
        'name = "scripted"',
        `base_url = "${url}/v1"`,
        'env_key = "SCRIPTED_KEY"',
        'wire_api = "responses"',
      ].join('\n'),
    },
  }),
  gemini: (url) => ({
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: FAKE_KEY, GEMINI_MODEL: 'gemini-2.5-pro' },
    home: {
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        general: { maxAttempts: 2, enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
      }),
    },
  }),
  copilot: (url) => ({
    env: {
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: FAKE_KEY,
      COPILOT_MODEL: 'scripted',
      COPILOT_OFFLINE: 'true',
    },
  }),
  opencode: (url) => ({
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: 'local/scripted',
        enabled_providers: ['local'],
        provider: {
          local: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: FAKE_KEY },
            models: {
              scripted: { cost: { input: 3, output: 15 } },
              other: { cost: { input: 1, output: 5 } },
            },
          },
        },
      }),
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      // It would otherwise install its plugin package into each new HOME.
      npm_config_offline: 'true',
    },
  }),
};

/**
 * Call it inside `describe`: the maker's own CLI, at its pinned version.
 *
 *     const claude = needsAgent('claude');
 *     const model = await claude.connect(sandbox, [{ run: 'npm test' }, { say: 'Done.' }]);
 */
export function needsAgent(name) {
  const toolchain = needs(name);
  afterEach(() => ScriptedModel.stopAll());
  return {
    /** Puts the CLI on the sandbox's PATH, with a fake key and a model that plays `script`. */
    async connect(sandbox, script) {
      const model = await ScriptedModel.start(script);
      const { env, home = {} } = SETUPS[name](model.url);
      toolchain.addTo(sandbox);
      // The CLIs keep sockets and reports in the temporary folder, where other copies of them look.
      const temporary = fs.mkdtempSync(path.join(sandbox.dir, 't'));
      Object.assign(sandbox.env, env, {
        TMPDIR: temporary,
        XDG_RUNTIME_DIR: temporary,
        CLAUDE_CODE_TMPDIR: temporary,
      });
      for (const [file, content] of Object.entries(home)) {
        fs.mkdirSync(path.dirname(path.join(sandbox.home, file)), { recursive: true });
        fs.writeFileSync(path.join(sandbox.home, file), content);
      }
      return model;
    },
  };
}
