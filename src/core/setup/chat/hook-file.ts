import { t } from '@vscode/l10n';
import { applyEdits, type JSONPath, modify, parse } from 'jsonc-parser';
import { isDeepStrictEqual } from 'node:util';
import { type HostName, launcherOf } from '../../agents/chat/hosts';
import { parseJson } from '../../text/json';
import { Fault } from '../../text/source';

/** Hosts end a hook after about a minute unless told otherwise. Verifiers have limits of their own. */
const TIMEOUT_SECONDS = 4 * 3600;

/** What the file holds when it has no hook. */
const BLANK: Record<HostName, object> = { cursor: { version: 1 }, claude: {} };

/**
 * The project's folder, in sh and in PowerShell, either of which Claude Code may use. To sh all of it is one variable
 * less a prefix that never matches. To PowerShell it is `$env:…\` between two variables that are not set.
 */
const PROJECT_FOLDER = '${CLAUDE_PROJECT_DIR#\\}$env:CLAUDE_PROJECT_DIR\\${null}';
/** The dot is the one way to run a quoted path that the two have in common. */
const CLAUDE_COMMAND = `. "${PROJECT_FOLDER}/${launcherOf('claude')}" hook claude`;
/** What earlier versions wrote, which PowerShell cannot parse. */
const SH_ONLY_COMMAND = `"$CLAUDE_PROJECT_DIR/${launcherOf('claude')}" hook claude`;

/** Our entry for each event. One event name that Cursor does not know voids its whole file. */
function entriesOf(host: HostName): Record<string, object> {
  const timeout = TIMEOUT_SECONDS;
  if (host === 'cursor') {
    const command = `./${launcherOf(host)} hook cursor`;
    return {
      beforeSubmitPrompt: { command, timeout },
      afterAgentResponse: { command },
      // Without this, Cursor ends the loop after five rounds.
      stop: { command, timeout, loop_limit: null },
    };
  }
  const group = { hooks: [{ type: 'command', command: CLAUDE_COMMAND, timeout }] };
  return { UserPromptSubmit: group, Stop: group };
}

const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Unlike `??`, it lets a `null` in the file stand. */
const orElse = (value: unknown, missing: unknown): unknown => (value === undefined ? missing : value);

/** A hook file, edited in place so that comments, layout and other entries stay. Throws a `Fault`. */
class HookFile {
  constructor(
    public text: string,
    private readonly host: HostName,
  ) {
    if (!parseJson(text)) this.text = `${text}${JSON.stringify(BLANK[host], null, 2)}\n`;
    const lists = Object.keys(entriesOf(host)).map((event) => orElse(this.get(['hooks', event]), []));
    if (isMap(this.get([])) && isMap(orElse(this.get(['hooks']), {})) && lists.every(Array.isArray)) return;
    throw new Fault(
      t`Expected "hooks" to hold a list for each event.`,
      t`Correct the file, then try again.`,
      0,
    );
  }

  get(place: JSONPath): unknown {
    const child = (value: unknown, key: string | number): unknown =>
      (value as Record<string | number, unknown> | null | undefined)?.[key];
    return place.reduce(child, parse(this.text, [], { allowTrailingComma: true }));
  }

  set(place: JSONPath, value: unknown): void {
    const indent = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: '\n' };
    this.text = applyEdits(this.text, modify(this.text, place, value, { formattingOptions }));
  }

  /** The places of our commands in a list. Claude Code's are in groups, which may hold others' too. */
  ours(list: JSONPath): JSONPath[] {
    const entries = this.get(list);
    return (Array.isArray(entries) ? entries : []).flatMap((_, index) => {
      const command = this.get([...list, index, 'command']);
      const isOurs = typeof command === 'string' && command.includes(launcherOf(this.host));
      return isOurs ? [[...list, index]] : this.ours([...list, index, 'hooks']);
    });
  }

  /** Removes a value, and whatever held nothing else. */
  prune(place: JSONPath): void {
    const parent = place.slice(0, -1);
    const isGroup = place.at(-1) === 'hooks' && parent.length > 0;
    const isLast = parent.length > 0 && Object.keys(this.get(parent) as object).length === 1;
    if (isGroup || isLast) this.prune(parent);
    else this.set(place, undefined);
  }
}

/** The text with our hooks. An entry of ours that is there already stays as the user has set it. */
export function withHooks(text: string, host: HostName): string {
  const file = new HookFile(text, host);
  for (const [key, value] of Object.entries(BLANK[host]))
    if (file.get([key]) === undefined) file.set([key], value);
  for (const [event, entry] of Object.entries(entriesOf(host))) {
    const commands = file.ours(['hooks', event]).map((place) => [...place, 'command']);
    if (commands.length === 0) file.set(['hooks', event, -1], entry);
    for (const place of commands) if (file.get(place) === SH_ONLY_COMMAND) file.set(place, CLAUDE_COMMAND);
  }
  return file.text;
}

/** The text without our hooks. Undefined if nothing else is in it. */
export function withoutHooks(text: string, host: HostName): string | undefined {
  const file = new HookFile(text, host);
  const places = Object.keys(entriesOf(host)).flatMap((event) => file.ours(['hooks', event]));
  if (places.length === 0) return text;
  for (const place of places.reverse()) file.prune(place);
  const isBlank = isDeepStrictEqual(file.get([]), BLANK[host]) && !/\/[/*]/.test(file.text);
  return isBlank ? undefined : file.text;
}
