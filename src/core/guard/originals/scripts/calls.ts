import { posix } from 'node:path';

/** What one command, or one line of a program, hands its work to. */
export type Call =
  | { kind: 'file'; candidates: string[] }
  | { kind: 'settings'; path: string }
  | { kind: 'shell'; text: string }
  | { kind: 'scripts'; manifest: string; names: string[]; folder: string; inWorkspaces: boolean }
  | { kind: 'make'; files: string[]; goals: string[]; folder: string };

const SHELL = /^((ba|z|da)?sh|source|\.|cmd|pwsh|powershell)$/;
const SHELL_OPTION = /^-([a-z]{0,3}o|ExecutionPolicy)$/i;
const INTERPRETER = /^(node|tsx|ts-node|bun|deno|zx|python[\d.]*|py|ruby|perl|php)$/;
/** After an option, any other word is that option's value. */
const PROGRAM_FILE = /\.([cm]?[jt]sx?|py|rb|pl|php)$|\/[\w-]+$/;
const PRELOAD = /^(-r|--require|--import|--loader|--test-reporter)$/;
const FOLDER_OPTION = /^(--prefix|-C|--dir|--cwd|--directory|--working-dir)$/;
const WORKSPACE_OPTION = /^(-w|-ws|--workspaces?|-r|--recursive|-F|--filter|workspaces?)$/;
const SETTINGS_OPTION =
  /^(-c|--config|--config-file|--configuration|--rcfile|--ignore-path|--settings|-p|--project)$/;
const SETTINGS_FILE = /\.(json|ya?ml|toml|ini|cfg|xml|[cm]?js)$|ignore$/;

/** Task runners that read one file, which is put back whole. */
const TASK_FILES = new Map([
  ['just', ['justfile', 'Justfile']],
  ['task', ['Taskfile.yml', 'Taskfile.yaml']],
  ['rake', ['Rakefile']],
]);

const valuesOf = (option: RegExp, args: string[]): string[] =>
  args.filter((_, at) => option.test(args[at - 1] ?? ''));
const file = (...candidates: string[]): Call => ({ kind: 'file', candidates });

const asModule = (path: string): Call =>
  file(
    path,
    ...['.js', '.cjs', '.mjs', '.ts', '/index.js'].map((end) => path + end),
    path.replace(/js$/, 'ts'),
  );

function asPythonModule(name: string): Call {
  const path = name.replace(/^\./, '').replaceAll('.', '/');
  return file(`${path}.py`, `${path}/__main__.py`);
}

function interpreted(args: string[]): Call[] {
  const [module] = valuesOf(/^-m$/, args);
  if (module) return [asPythonModule(module)];
  const [inline] = valuesOf(/^(-e|-p|-c|--eval)$/, args);
  if (inline !== undefined || args[0] === '--check') return [];
  const preloaded = valuesOf(PRELOAD, args);
  const isValue = (arg: string, at: number): boolean =>
    preloaded.includes(arg) || (/^-./.test(args[at - 1] ?? '') && !PROGRAM_FILE.test(arg));
  const main = args.find((arg, at) => !/^(-|run$)/.test(arg) && !isValue(arg, at));
  return [...preloaded, ...(main ? [main] : [])].map(asModule);
}

function packageScripts(manifest: string, args: string[], everywhere = false): Call {
  const [folder = '.'] = valuesOf(FOLDER_OPTION, args);
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  // Any word may be the script's name. One that is not, such as `run`, matches no script.
  const names = own
    .filter((arg) => !arg.startsWith('-'))
    .map((arg) => arg.replace(/^npm:/, '').replace(/^t(st)?$/, 'test'));
  const inWorkspaces = everywhere || own.some((arg) => WORKSPACE_OPTION.test(arg));
  return { kind: 'scripts', manifest, names, folder, inWorkspaces };
}

function make(args: string[]): Call {
  const [folder = '.'] = valuesOf(FOLDER_OPTION, args);
  const named = valuesOf(/^(-f|--file)$/, args);
  const goals = args.filter((arg) => !/^(-|\d+$)/.test(arg) && arg !== folder && !named.includes(arg));
  const files = named.length > 0 ? named : ['GNUmakefile', 'makefile', 'Makefile'];
  return { kind: 'make', files, goals, folder };
}

/** What a command runs. A file that it merely names, as in `eslint src/a.js`, is not among that. */
export function callsOfCommand([first = '', ...rest]: string[]): Call[] {
  const path = first.replaceAll('\\', '/');
  const program = posix.basename(path).replace(/\.(exe|cmd)$/i, '');
  const args = rest.flatMap((arg) => /^(--[\w-]+)=(.*)$/.exec(arg)?.slice(1) ?? arg);
  if (/^g?make$/.test(program)) return [make(args.filter((arg) => !arg.includes('=')))];
  if (/^(npm|pnpm|yarn|run-[sp]|npm-run-all2?)$/.test(program)) return [packageScripts('package.json', args)];
  if (/^(turbo|lerna|nx)$/.test(program)) return [packageScripts('package.json', args, true)];
  if (program === 'concurrently') {
    return [packageScripts('package.json', args), ...args.map((text): Call => ({ kind: 'shell', text }))];
  }
  if (program === 'composer') return [packageScripts('composer.json', args)];
  if (/^@(?!php$)/.test(program)) return [packageScripts('composer.json', [program.slice(1)])];
  if (program === 'deno' && args[0] === 'task') return [packageScripts('deno.json', args)];
  if (program === 'bun' || args[0] === '--run')
    return [packageScripts('package.json', args), ...interpreted(args)];
  if (INTERPRETER.test(program.replace('@', ''))) return interpreted(args);
  return SHELL.test(program) ? inShell(args) : otherProgram(path, program, args);
}

function inShell(args: string[]): Call[] {
  const inline = args.findIndex((arg) => /^(-\w{0,3}c|\/c|-command)$/i.test(arg));
  if (inline >= 0) return [{ kind: 'shell', text: args.slice(inline + 1).join(' ') }];
  // `sh -n` only parses. The script is the first word that is no option, nor the value of one.
  const script = args.find((arg, at) => !arg.startsWith('-') && !SHELL_OPTION.test(args[at - 1] ?? ''));
  return script && args[0] !== '-n' ? [file(script)] : [];
}

function otherProgram(path: string, program: string, args: string[]): Call[] {
  // The options of the project's own script may mean anything.
  const isTool = !path.includes('/') || path.includes('bin/');
  const given = isTool ? valuesOf(SETTINGS_OPTION, args).filter((arg) => SETTINGS_FILE.test(arg)) : [];
  const settings = [...given, ...(TASK_FILES.get(program) ?? [])];
  // A bare name is looked up on the PATH, except that cmd looks in the current folder first.
  const itself = /[/.]/.test(path) ? [file(path)] : [];
  return [...itself, ...settings.map((name): Call => ({ kind: 'settings', path: name }))];
}

/** What a program in JavaScript, Python or the like may import or start, judging by its text. */
export function callsOfProgram(text: string): Call[] {
  const literals = [...text.matchAll(/(["'`])((?:\\.|(?!\1)[^\\\n]){2,200})\1/g)].map(
    (match) => match[2] ?? '',
  );
  // `spawn('npm', ['run', 'lint'])` and `run(["make", "lint"])`
  const lists = [...text.matchAll(/["'](?:npm|pnpm|yarn|make)["'](?:[\s,[]+["'][^"'\n]*["'])+/g)].map(
    ([list]) => list.replace(/["',[\s]+/g, ' '),
  );
  const imports = [...text.matchAll(/^[ \t]*(?:from ([\w.]+) )?import ([\w., ]+)/gm)].flatMap(
    ([, from, names = '']) => [
      ...(from ? [from] : []),
      ...names
        .split(',')
        .map((name) => [from?.replace(/^\.$/, ''), name.trim().split(' ')[0]].filter(Boolean).join('.')),
    ],
  );
  return [
    ...[...literals, ...lists].flatMap((literal): Call[] => {
      if (literal.includes(' ')) return [{ kind: 'shell', text: literal }];
      return /^\.\.?\/|\.([cm]?[jt]s|py|sh|rb|php|ps1)$/.test(literal) ? [asModule(literal)] : [];
    }),
    ...imports.map(asPythonModule),
  ];
}
