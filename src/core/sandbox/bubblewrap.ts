import type { Rule } from './rules';

export interface Bubble {
  /** In order. */
  rules: Rule[];
  cwd: string;
  /** The command's words and the environment's values. */
  mentions: string[];
  isRoot: boolean;
}

/** Root keeps its right to other users' files, and loses the right to change what is mounted. */
const ROOT_KEEPS = ['CAP_CHOWN', 'CAP_DAC_OVERRIDE', 'CAP_FOWNER', 'CAP_SETFCAP'];

/** The arguments of `bwrap`, up to the command. */
export function bubblewrapArguments({ rules, cwd, mentions, isRoot }: Bubble): string[] {
  const hiddenFolders = rules.filter(({ access, isFolder }) => access === 'hidden' && isFolder);
  return [
    // With processes of its own, a careless `pkill node` ends neither the loop nor the user's programs.
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--unshare-pid', '--proc', '/proc'],
    ...(isRoot ? ['--cap-drop', 'ALL', ...ROOT_KEEPS.flatMap((right) => ['--cap-add', right])] : []),
    ...['--tmpfs', '/tmp', '--setenv', 'TMPDIR', '/tmp'],
    ...namedInTmp([cwd, ...mentions]).flatMap((entry) => ['--ro-bind-try', entry, entry]),
    ...rules.flatMap(mount),
    // Last, because the project may lie in one of them.
    ...hiddenFolders.flatMap(({ path }) => ['--remount-ro', path]),
    ...['--chdir', cwd, '--'],
  ];
}

function mount({ path, access, isFolder }: Rule): string[] {
  if (access === 'hidden') return isFolder ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
  return [access === 'write' ? '--bind-try' : '--ro-bind-try', path, path];
}

/** The process has a `/tmp` of its own, and still reads those entries of the real one that it was pointed to. */
function namedInTmp(texts: string[]): string[] {
  const named = texts.flatMap((text) => [
    ...(/^\/tmp\/[^/:]+/.exec(text) ?? []),
    ...(text.match(/(?<![\w./-])\/tmp\/[^/\s:;"'&|<>()]+(?=\/)/g) ?? []),
  ]);
  return [...new Set(named)].filter((entry) => !/\/\.\.?$/.test(entry));
}
