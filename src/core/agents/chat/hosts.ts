export const HOST_NAMES = ['cursor', 'claude'] as const;
export type HostName = (typeof HOST_NAMES)[number];

/** An application whose chat a loop can run in. Paths are from the folder that it has open. */
interface Host {
  title: string;
  folder: string;
  /** Names the open folder for a hook. */
  folderVariable: string;
  hookFile: string;
  /** Those of the hosts' own Ralph plugins, so that a loop which one began goes on. Ours is the first. */
  stateFiles: [string, ...string[]];
}

export const HOSTS: Record<HostName, Host> = {
  cursor: {
    title: 'Cursor',
    folder: '.cursor',
    folderVariable: 'CURSOR_PROJECT_DIR',
    hookFile: '.cursor/hooks.json',
    stateFiles: ['.cursor/ralph/scratchpad.md'],
  },
  claude: {
    title: 'Claude Code',
    folder: '.claude',
    folderVariable: 'CLAUDE_PROJECT_DIR',
    hookFile: '.claude/settings.json',
    stateFiles: ['.claude/ralph-loop.local.md', '.claude/.ralph-loop.local.md'],
  },
};

/** The script in the project through which hooks and agents reach this machine's Ralph Loop. */
export const launcherOf = (host: HostName): string => `${HOSTS[host].folder}/hooks/ralph-loop`;

/** Where an agent writes a prompt, to keep it out of the shell. */
export const promptFileOf = (host: HostName): string => `${HOSTS[host].folder}/ralph/prompt.md`;
