import { t } from '@vscode/l10n';
import { plain } from '../../core/api';

/** What the user is asked to allow. */
export interface Permission {
  /** The agent and what it may do. Unset where no agent runs. */
  agent?: { name: string; permissions: 'full' | 'restricted' };
  commands: string[];
}

export interface Question {
  title: string;
  detail: string;
  /** False if a dialog would cut it short. Nothing may be allowed unseen. */
  fitsDialog: boolean;
}

/** What is remembered once it is allowed. The keys do not depend on the language. */
export const keysOf = ({ agent, commands }: Permission): string[] => [
  ...(agent ? [`agent ${agent.permissions} ${agent.name}`] : []),
  ...commands.map((command) => `command ${command}`),
];

/** The question to ask, unless all of it has been allowed before. */
export function question(permission: Permission, allowed: readonly string[]): Question | undefined {
  const known = new Set(allowed);
  if (keysOf(permission).every((key) => known.has(key))) return undefined;
  const { agent } = permission;
  const commands = [...new Set(permission.commands)].filter((command) => !known.has(`command ${command}`));
  const lines = commands.map((command) => `• ${command}`);
  if (commands.length > 0) lines.unshift(known.size > 0 ? t`New commands:` : t`Commands:`);
  if (agent?.permissions === 'full')
    lines.unshift(t`The agent ${agent.name} will edit files and run any command, without asking.`, '');
  else if (agent)
    lines.unshift(t`The agent ${agent.name} will edit files and run commands in its restricted mode.`, '');
  const detail = plain(lines.join('\n')).trim();
  return {
    title:
      known.size > 0
        ? t`This is new in this folder. Allow Ralph Loop to run it too?`
        : t`Allow Ralph Loop to run this in your folder?`,
    detail,
    fitsDialog: detail.length <= 1200 && detail.split('\n').length <= 16,
  };
}
