import { TEST_FILE } from './output/failure';

const NO_TEST_FILES = /^Error: No test files found/m;

/** What tools say when the project has nothing for them to run. */
const NOTHING_TO_RUN = [
  /^npm (?:error|ERR!) (?:Missing script:|enoent Could not read package\.json)/im,
  /ERR_PNPM_(?:NO_SCRIPT|NO_IMPORTER_MANIFEST_FOUND|RECURSIVE_EXEC_FIRST_FAIL.* not found)/,
  /^(?:error Command ".*" not found|error Couldn't find a package\.json|Usage Error: Couldn't find a script)/m,
  /^error: Script not found /m,
  /^MSBUILD : error MSB100[39]:/m,
  /^error: could not find `Cargo\.toml`/m,
  /^go: (?:go\.mod file not found|cannot find main module)|does not contain main module/m,
  /requires a project to execute but there is no POM|does not contain a Gradle build/,
  /^make: \*\*\* No targets specified and no makefile found/m,
  NO_TEST_FILES,
];

/** What shells and launchers say of a program that is not there. It counts only if the verifier itself names it. */
const NO_PROGRAM = [
  /^(?:\/\S*\/)?(?:ba|da)?sh: (?:(?:line )?\d+: )?(.+): (?:not found|command not found|No such file or directory)$/m,
  /^'(.+)' (?:is not recognized as an internal|は、内部コマンドまたは外部コマンド)/m,
  /^\S*python[\w.]*: No module named (\S+)$/m,
  /^(?:\S*env|timeout|nice): (?:failed to run command )?['‘](.+)['’]: No such file or directory$/m,
  /^error: (?:Failed to spawn|no such command): `(.+)`$/m,
  /^Command not found: (\S+)$/m,
];

/** The same, from a test runner, of the tests that it was asked for. */
const NO_TESTS = [
  /^Could not find '(.+)'$/m,
  /^ERROR: (?:file or directory )?not found: (.+)$/m,
  /^(?:Cannot open file "|Test file ")([^"\n]+)/m,
  /^error: no test target named `(.+?)`/m,
  /^stat (.+): directory not found$/m,
  /^No tests found[^]*^Pattern: (.+) - 0 matches$/m,
  /^No test files found[^]*^filter: +(?:.+, )?(.+)$/m,
];

/** The same, of any other file or target. */
const NO_FILE = [
  /^\S*sh: \d+: (?:cannot open|Can't open) (.+?)(?::.*)?$/m,
  /^Error: Cannot find module '(.+)'$(?![^]*^Require stack:)/m,
  /: can't open file '(.+)': \[Errno 2\]/,
  /^Could not open input file: (.+)$/m,
  /^make: \*\*\* No rule to make target [`']([^']+)'\. /m,
];

const SEPARATORS = /[\s\\/"'&|;()]+/;

/**
 * Whether the output of a failed command says that it could not start. A missing module that a test imports,
 * or a program that a script calls, is an ordinary failure: that check exists, and is red.
 */
export function couldNotStart(command: string, output: string): boolean {
  return (
    NOTHING_TO_RUN.some((pattern) => pattern.test(output)) ||
    named([...NO_PROGRAM, ...NO_TESTS, ...NO_FILE], command, output) !== undefined
  );
}

/** Whether a command that could not start only lacks its tests, as a story's own may. */
export function lacksTests(command: string, output: string): boolean {
  const file = named(NO_FILE, command, output);
  const path = file && command.split(/[\s"']+/).find((word) => word.endsWith(file));
  return (
    NO_TEST_FILES.test(output) || named(NO_TESTS, command, output) !== undefined || TEST_FILE.test(path ?? '')
  );
}

/** The program that a failed command, or the package script that it runs, could not find. */
export function missingProgram(command: string, output: string): string | undefined {
  return named(NO_PROGRAM, command, output);
}

function named(patterns: RegExp[], command: string, output: string): string | undefined {
  // Package managers echo the script that they run.
  const words = new Set([command, ...(output.match(/^[>$] .*$/gm) ?? [])].join(' ').split(SEPARATORS));
  return patterns
    .map((pattern) => pattern.exec(output)?.[1]?.split(SEPARATORS).findLast(Boolean))
    .find((name) => name !== undefined && words.has(name));
}
