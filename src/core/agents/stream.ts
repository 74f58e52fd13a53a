import fs from 'node:fs';
import { type ProcessOptions, runProcess } from '../process/run';
import { tailBytes } from '../text/plain';
import type { Adapter, Launch } from './adapter';
import { Conversation, type Standing } from './conversation';
import { Json } from './json';
import { conclude } from './outcome';
import type { AgentAction, AgentReply } from './reply';
import { diagnose } from './trouble';
import { type Session, usageSince, writeSession } from './usage';

const STRAY_LINES = 30;
const STRAY_LINE_LENGTH = 1000;
/** Failed requests in a row. Some CLIs would retry for ever. */
const MAX_RETRIES = 12;
/** One refused login may be an expired token, which the CLI then renews. */
const MAX_LOGIN_RETRIES = 3;

/** Runs an agent CLI and follows its events. */
export async function followStream(
  adapter: Adapter,
  options: ProcessOptions &
    Pick<Launch, 'report'> & { resumed?: Session; onAction: (action: AgentAction) => void },
): Promise<AgentReply> {
  const conversation = new Conversation(options.cwd, options.onAction);
  const finished = new AbortController();
  const strayLines: string[] = [];

  const result = await runProcess({
    ...options,
    finished: finished.signal,
    onLine(line, stream) {
      const printed = stream === 'stdout' ? Json.parse(line) : undefined;
      for (const event of printed ? adapter.read(printed) : []) {
        conversation.accept(event);
        if (event.kind === 'end' || isHopeless(conversation.standing)) finished.abort();
      }
      // An event that was cut short may hold anything, such as a tool's output.
      const isEvent = stream === 'stdout' && line.trimStart().startsWith('{');
      if (isEvent || !line.trim() || /^\s+at /.test(line)) return;
      if (strayLines.push(tailBytes(line.slice(0, STRAY_LINE_LENGTH), Infinity)) > STRAY_LINES)
        strayLines.shift();
    },
  });
  conversation.flush();
  for (const event of readReport(options.report)) conversation.accept(event);

  const stray = strayLines.join('\n');
  const { outcome, words } = conclude(adapter, conversation, { ...result, stray }, Date.now());
  const { session: id = options.resumed?.id, usage } = conversation;
  const before = options.resumed?.id === id ? options.resumed?.totals : undefined;
  return {
    outcome,
    message: conversation.message,
    detail: [words, stray, conversation.message].find(Boolean) ?? result.tail,
    denied: [...conversation.denied],
    usage: usageSince(before ?? {}, usage, adapter.cumulative ?? []),
    session: id && (adapter.cumulative ? writeSession({ id, totals: { ...before, ...usage } }) : id),
  };
}

function isHopeless(standing: Standing): boolean {
  if (standing.kind !== 'retrying') return false;
  const isLogin = diagnose(standing.trouble, 0).kind === 'logged-out';
  return standing.count >= (isLogin ? MAX_LOGIN_RETRIES : MAX_RETRIES);
}

function readReport(report: Launch['report']): ReturnType<Adapter['read']> {
  if (!report || !fs.existsSync(report.file)) return [];
  const json = Json.parse(fs.readFileSync(report.file, 'utf8'));
  return json ? report.read(json) : [];
}
