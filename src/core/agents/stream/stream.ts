import { readIfPresent } from '../../process/files';
import type { Stream } from '../../process/output/output';
import { runProcess } from '../../process/run';
import { oneLine } from '../../text/plain';
import type { Adapter, AgentEvent, Launch } from '../adapter';
import { Conversation, type Standing } from './conversation';
import { Json } from '../json';
import { conclude } from './outcome';
import type { AgentReply } from '../reply';
import type { AgentProcess } from '../task';
import { diagnose } from './trouble';
import { type Session, usageSince, writeSession } from '../usage';

const STRAY_LINES = 30;
const STRAY_LINE_LENGTH = 1000;
/** Failed requests in a row. Some CLIs would retry for ever. */
const MAX_RETRIES = 12;
/** One refused login may be an expired token, which the CLI then renews. */
const MAX_LOGIN_RETRIES = 3;

interface StreamOptions extends AgentProcess, Pick<Launch, 'report'> {
  resumed?: Session;
}

/** Runs an agent CLI and follows its events. */
export async function followStream(adapter: Adapter, options: StreamOptions): Promise<AgentReply> {
  const conversation = new Conversation(options.cwd, options.onAction);
  const finished = new AbortController();
  const strayLines: string[] = [];

  const result = await runProcess({
    ...options,
    finished: finished.signal,
    onLine(line, stream) {
      for (const event of eventsOf(adapter, line, stream)) {
        conversation.accept(event);
        if (event.kind === 'end' || isHopeless(conversation.standing)) finished.abort();
      }
      if (isStray(line, stream)) strayLines.push(oneLine(line, STRAY_LINE_LENGTH));
      if (strayLines.length > STRAY_LINES) strayLines.shift();
    },
  });
  conversation.flush();
  const report = options.report && Json.parse(readIfPresent(options.report.file)?.toString() ?? '');
  if (report) options.report?.read(report).forEach((event) => conversation.accept(event));

  const stray = strayLines.join('\n');
  const { outcome, words } = conclude(adapter, conversation, { ...result, stray }, Date.now());
  const { session: id = options.resumed?.id, usage } = conversation;
  const before = options.resumed?.id === id ? options.resumed?.totals : undefined;
  return {
    outcome,
    message: conversation.message,
    // After a good run, stderr holds only warnings.
    detail: [words, outcome.kind === 'finished' ? conversation.message : stray].find(Boolean) ?? result.tail,
    denied: [...conversation.denied],
    usage: usageSince(before ?? {}, usage, adapter.cumulative ?? []),
    session: id && (adapter.cumulative ? writeSession({ id, totals: { ...before, ...usage } }) : id),
  };
}

function eventsOf(adapter: Adapter, line: string, stream: Stream): AgentEvent[] {
  if (stream === 'stderr') return adapter.readLog?.(line) ?? [];
  const event = Json.parse(line);
  return event ? adapter.read(event) : [];
}

/** Not a stack frame, and not an event: one that is broken may hold anything, such as a tool's output. */
function isStray(line: string, stream: Stream): boolean {
  return !/^\s*$|^\s+at /.test(line) && !(stream === 'stdout' && /^\s*\{/.test(line));
}

function isHopeless(standing: Standing): boolean {
  if (standing.kind !== 'retrying') return false;
  const isLogin = diagnose(standing.trouble, 0)?.kind === 'logged-out';
  return standing.count >= (isLogin ? MAX_LOGIN_RETRIES : MAX_RETRIES);
}
