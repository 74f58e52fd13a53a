import { t } from '@vscode/l10n';
import {
  armHook,
  columns,
  flagsOf,
  harmless,
  type HostName,
  HOSTS,
  indent,
  installChat,
  type PromptRequest,
  removeChat,
  type Span,
  StatusReader,
} from '../core/api';
import type { Call } from './call';
import { EXIT_CODES } from './exit';
import { print, watched } from './screen';

/** `run "PROMPT" --chat HOST` */
export function armChat(
  { cwd, settings, options }: Call,
  host: HostName,
  goal: PromptRequest['goal'],
): Promise<number> {
  const request = { cwd, goal, flags: flagsOf(options), settings, commit: options.commit };
  // Claude Code names the conversation to the commands that its agent runs.
  const conversation = host === 'claude' ? process.env.CLAUDE_CODE_SESSION_ID : undefined;
  return watched(async (screen, signal) => {
    const { loop, end, installed } = await armHook(
      request,
      { host, conversation },
      { signal, onEntry: screen.show },
    );
    if (end) return EXIT_CODES[end.outcome];
    process.stdout.write(`\n${harmless(loop.attempt?.prompt ?? '')}\n`);
    if (conversation === undefined)
      screen.say([
        t`The loop is armed. It belongs to the next ${HOSTS[host].title} chat that speaks in this project.`,
      ]);
    if (!installed)
      screen.say([
        ['warning', t`The hooks are not installed here. Run "${`ralph-loop init --chat ${host}`}".`],
      ]);
    return 0;
  });
}

/** `init --chat HOST [--remove]` */
export function setUpChat({ cwd, settings, options: { remove } }: Call, host: HostName): number {
  const { root } = new StatusReader(cwd);
  // Every bundle of the CLI lies in the same folder.
  const { changed, kept } = remove ? removeChat(root, host) : installChat(root, host, __dirname, settings);
  const rows = [
    ...changed.map((file): Span[] => [['good', remove ? t`Removed` : t`Written`], file]),
    ...kept.map((file): Span[] => [['warning', t`Kept as it is`], file]),
  ];
  print([['bold', root]], ...indent(rows.length > 0 ? columns(rows) : [[t`Nothing had to change.`]]));
  if (!remove)
    print([], [t`Open a new ${HOSTS[host].title} chat in this folder, and send /ralph-loop-help.`]);
  return 0;
}
