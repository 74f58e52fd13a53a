import fs from 'node:fs';
import path from 'node:path';
import { packageManager } from './dependencies';
import { asWord, hasCheckScript, isSample, readText, shallowestFirst } from './project';

interface Layout {
  root: string;
  /** From the root, with `/`. Samples are left out. */
  files: string[];
  platform: NodeJS.Platform;
}

/** Each gives the commands that check a project of its kind, and none for any other. */
const ECOSYSTEMS: ((layout: Layout) => string[])[] = [
  node,
  dotnet,
  python,
  ({ files }) => (files.includes('go.mod') ? ['go test ./...'] : []),
  ({ root, files }) =>
    files.includes('Cargo.toml')
      ? [/^\[workspace\]/m.test(readText(root, 'Cargo.toml')) ? 'cargo test --workspace' : 'cargo test']
      : [],
  (layout) =>
    has(layout, /^phpunit(?:\.dist)?\.xml(?:\.dist)?$/)
      ? [has(layout, /^composer\.json$/) ? 'php vendor/bin/phpunit' : 'phpunit']
      : [],
  (layout) => (has(layout, /^pom\.xml$/) ? [`${wrapper(layout, 'mvnw') ?? 'mvn'} -B test`] : []),
  (layout) =>
    has(layout, /^(?:build|settings)\.gradle(?:\.kts)?$/)
      ? [`${wrapper(layout, 'gradlew') ?? 'gradle'} test`]
      : [],
];

export function conventionalChecks(root: string, files: string[], platform: NodeJS.Platform): string[] {
  const layout = { root, files: files.filter((file) => !isSample(file)), platform };
  const commands = ECOSYSTEMS.flatMap((ecosystem) => ecosystem(layout));
  // Beside another build tool, a Makefile mostly calls that one.
  return commands.length > 0 ? commands : make(layout);
}

function node({ root }: Layout): string[] {
  const first = (...names: string[]): string[] =>
    names.filter((name) => hasCheckScript(root, name)).slice(0, 1);
  const scripts = [
    ...first('typecheck', 'type-check', 'check-types', 'build'),
    ...first('lint'),
    ...first('test'),
  ];
  const manager = packageManager(root);
  // `bun test` is Bun's own runner, not the script.
  return scripts.map((name) =>
    name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`,
  );
}

const TEST_SDK = /Microsoft\.NET\.Test\.Sdk|"(?:xunit|nunit|mstest|tunit)|IsTestProject>true/i;

function dotnet({ root, files }: Layout): string[] {
  const projects = files.filter((file) => /\.(?:cs|fs|vb)proj$/.test(file));
  const solutions = files.filter((file) => /\.slnx?$/.test(file));
  // Many take their test framework from a Directory.Build.props, and show only by their names.
  const tests = projects.filter((file) => /Tests\.\w+$/.test(file) || TEST_SDK.test(readText(root, file)));
  const inRoot = [...solutions, ...projects].filter((file) => !file.includes('/'));
  // With this runner, SDKs before 10.0.300 take no bare path.
  const needsFlag = /"runner"\s*:\s*"Microsoft\.Testing\.Platform"/i.test(readText(root, 'global.json'));
  const flagFor = (file: string): string =>
    needsFlag ? (solutions.includes(file) ? '--solution ' : '--project ') : '';
  const each = (verb: string, targets: string[]): string[] =>
    targets.flatMap((file) => {
      const word = asWord(file);
      return word ? `dotnet ${verb} ${verb === 'test' ? flagFor(file) : ''}${word}` : [];
    });

  const [solution] = shallowestFirst(solutions);
  if (inRoot.length === 1 && (inRoot[0] === solution || projects.length === 1))
    return tests.length > 0 ? ['dotnet build', 'dotnet test'] : ['dotnet build'];
  if (solution) return [...each('build', [solution]), ...(tests.length > 0 ? each('test', [solution]) : [])];
  const products = projects.filter((file) => !tests.includes(file));
  return [...each('build', products), ...each('test', tests)];
}

function python(layout: Layout): string[] {
  const settings = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'mypy.ini', '.mypy.ini']
    .map((file) => readText(layout.root, file))
    .join('\n');
  const mypyTable = /^\[(?:tool\.)?mypy\]((?:(?!^\[)[^])*)/m.exec(settings)?.[1];
  const namesItsFiles = /^\s*(?:files|packages|modules)\s*=/m.test(mypyTable ?? '');
  const usesRuff = /^\[tool\.ruff/m.test(settings) || has(layout, /^\.?ruff\.toml$/);
  const usesPytest =
    /^\[(?:tool[.:])?pytest/m.test(settings) ||
    has(layout, /^pytest\.(?:ini|toml)$|(?:^|\/)(?:test_[^/]*|[^/]*_test)\.py$/);
  return [
    ...(usesRuff ? [`${pythonTool(layout, 'ruff')} check`] : []),
    ...(mypyTable === undefined ? [] : [`${pythonTool(layout, 'mypy')}${namesItsFiles ? '' : ' .'}`]),
    ...(usesPytest ? [pythonTool(layout, 'pytest')] : []),
  ];
}

/** A tool, in the project's own environment. */
function pythonTool({ root, files, platform }: Layout, tool: string): string {
  if (files.includes('uv.lock')) return `uv run ${tool}`;
  if (files.includes('poetry.lock')) return `poetry run ${tool}`;
  const isWindows = platform === 'win32';
  const programIn = (folder: string, name: string): string =>
    isWindows ? `${folder}/Scripts/${name}.exe` : `${folder}/bin/${name}`;
  // Tests need the project's packages. A linter is often installed once for the whole machine.
  const needed = tool === 'pytest' ? 'python' : tool;
  const own = ['.venv', 'venv'].find((folder) => fs.existsSync(path.join(root, programIn(folder, needed))));
  return own ? `${programIn(own, 'python').replaceAll('/', isWindows ? '\\' : '/')} -m ${tool}` : tool;
}

function make({ root }: Layout): string[] {
  const text =
    ['GNUmakefile', 'makefile', 'Makefile'].map((file) => readText(root, file)).find(Boolean) ?? '';
  const target = ['test', 'check', 'build', 'all'].find((name) =>
    new RegExp(`^${name} *:(?!=)`, 'm').test(text),
  );
  return target ? [`make ${target}`] : [];
}

function wrapper({ files, platform }: Layout, name: string): string | undefined {
  return files.includes(name) ? `${platform === 'win32' ? '.\\' : './'}${name}` : undefined;
}

const has = ({ files }: Layout, pattern: RegExp): boolean => files.some((file) => pattern.test(file));
