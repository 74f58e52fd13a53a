/** By these a test runner tells that an agent started it, and then leaves out the tests that pass. */
const OF_AN_AGENT = [
  'AI_AGENT',
  'CLAUDECODE',
  'CLAUDE_CODE',
  'CURSOR_AGENT',
  'GEMINI_CLI',
  'CODEX_SANDBOX',
  'CODEX_THREAD_ID',
  'OPENCODE',
];

/** What a verifier's environment gets, so that it ends by itself, can be read, and tells the truth. */
export function verifierEnvironment(inherited = process.env): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(OF_AN_AGENT.map((name) => [name, undefined])),
    // Test runners then run once instead of watching, and write no new snapshots.
    CI: 'true',
    NO_COLOR: '1',
    FORCE_COLOR: undefined,
    CLICOLOR_FORCE: undefined,
    CARGO_TERM_COLOR: 'never',

    DOTNET_CLI_UI_LANGUAGE: 'en',
    VSLANG: '1033',
    DOTNET_NOLOGO: '1',
    MSBUILDTERMINALLOGGER: 'off',
    // Build servers outlive the build, and hold its files and its pipe.
    MSBUILDDISABLENODEREUSE: '1',
    DOTNET_CLI_USE_MSBUILD_SERVER: '0',
    UseSharedCompilation: 'false',

    // No bytecode of a swapped file outlives the swap, and all that is read lies where it can be checked.
    PYTHONDONTWRITEBYTECODE: '1',
    PYTHONPYCACHEPREFIX: undefined,
    // Into a pipe, Python writes the system's code page, whatever the console's is.
    PYTHONIOENCODING: 'utf-8',
    // Name the passing tests too, so that a test that was fixed can be told from one that was removed.
    PYTEST_ADDOPTS: `${inherited.PYTEST_ADDOPTS ?? ''} -rpfE`.trim(),
  };
}
