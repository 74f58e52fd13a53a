/** What a verifier's environment gets, so that it ends by itself, can be read, and tells the truth. */
export function verifierEnvironment(scratch: string, inherited = process.env): NodeJS.ProcessEnv {
  return {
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

    // Python trusts a .pyc whose source has the same size and second, as a file that was just swapped may.
    PYTHONPYCACHEPREFIX: scratch,
    // Name the passing tests too, so that a test that was fixed can be told from one that was removed.
    PYTEST_ADDOPTS: `${inherited.PYTEST_ADDOPTS ?? ''} -rpfE`.trim(),
  };
}
