import type { Trouble } from '../adapter';
import type { AgentOutcome } from '../reply';

const anyOf = (...wordings: RegExp[]): RegExp =>
  new RegExp(wordings.map(({ source }) => source).join('|'), 'i');

/** What no wait cures, whichever status comes with it. */
const REFUSALS: [AgentOutcome, RegExp][] = [
  [{ kind: 'refused', what: 'force' }, /disabled\b.{0,10}Run Everything|Run Everything\b.{0,30}disabled/i],
  [{ kind: 'refused', what: 'headless' }, /administrator has disabled/i],
  [
    { kind: 'refused', what: 'option' },
    /^error: (unknown option|unexpected argument)|^Unknown arguments?:|OUTDATED_CLIENT/m,
  ],
  // Gemini no longer takes an individual's Google login.
  [{ kind: 'logged-out' }, /IneligibleTier/i],
];

/** For failures that come without a status. The first match wins. */
const WORDINGS: [AgentOutcome, RegExp][] = [
  [
    { kind: 'usage-limit' },
    /hit your [\w -]*limit|usage.limit|out of usage|rate.?limit|(?<!disk )quota|balance is too low|too many requests/i,
  ],
  [
    { kind: 'logged-out' },
    /not logged in|authentication (required|failed)|no authentication information|set an auth method|api key (is invalid|not valid)|(log|sign) in again|\[unauthenticated\]/i,
  ],
  [
    { kind: 'unknown-model' },
    /cannot use this model|model.?not.?found|unknown model|\bmodel\b.{0,120}(not (found|available|supported)|does not exist)/i,
  ],
  [{ kind: 'crashed' }, /NonRetriableError/],
  [
    { kind: 'unavailable' },
    anyOf(
      /\bRetriableError|\[(unavailable|resource_exhausted|deadline_exceeded)\]/,
      /overloaded|high demand|at capacity|service unavailable|bad gateway|gateway time.?out|internal server error/,
      /connection (failed|refused|lost|error|stalled|reset)|(unable to|cannot) connect|request timed out/,
      /stream disconnected|socket (hang up|disconnected)|fetch failed|network (error|is unreachable)/,
      /\bE(CONN(REFUSED|RESET|ABORTED)|NOTFOUND|TIMEDOUT|AI_AGAIN|(HOST|NET)UNREACH|NETDOWN)/,
    ),
  ],
];

/** What a failure means, if that can be told. Give it only the CLI's own words: never the agent's, nor a tool's. */
export function diagnose({ text = '', status }: Trouble, now: number): AgentOutcome | undefined {
  const firstIn = (table: typeof WORDINGS): AgentOutcome | undefined =>
    table.find(([, words]) => words.test(text))?.[0];
  const stated = status ?? Number(/\bstatus:? (\d{3})\b/.exec(text)?.[1]);
  const outcome = firstIn(REFUSALS) ?? outcomeOfStatus(stated) ?? firstIn(WORDINGS);
  return outcome?.kind === 'usage-limit' ? { ...outcome, resetsAt: resetTime(text, now) } : outcome;
}

function outcomeOfStatus(status: number): AgentOutcome | undefined {
  if (status >= 500 || status === 408) return { kind: 'unavailable' };
  const kind = ({ 401: 'logged-out', 404: 'unknown-model', 429: 'usage-limit' } as const)[status];
  return kind && { kind };
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const SECONDS: Record<string, number> = { d: 86_400, h: 3600, m: 60, s: 1 };
const SPAN = /([\d.]{1,20}) ?(days?|hours?|minutes?|seconds?|[dhms](?![a-z]))/gi;

/** When a limit ends, in epoch milliseconds, if the CLI's message says so. Clock times are local. */
function resetTime(text: string, now: number): number | undefined {
  return [afterSpan, atClockTime, onDate].map((read) => read(text, now)).find(Number.isFinite);
}

/** `try again in 2 hours 5 minutes`, `reset after 1h2m3s` */
function afterSpan(text: string, now: number): number | undefined {
  const span = /(?:again|retry|resets?) (?:in|after) (\d(?:[\w ,]|\.\d){0,60})/i.exec(text)?.[1] ?? '';
  const parts = [...span.matchAll(SPAN)].map(
    ([, count, unit = '']) => Number(count) * (SECONDS[unit.charAt(0).toLowerCase()] ?? 0),
  );
  return parts.length > 0 ? now + Math.ceil(parts.reduce((a, b) => a + b) * 1000) : undefined;
}

/** `try again at 6:27 AM`, `try again at Jan 2nd, 2027 6:27 AM` */
function atClockTime(text: string, now: number): number | undefined {
  const match = /again at (?:([a-z]{3})[a-z]* (\d+)\w*, (\d{4}) )?(\d+):(\d\d)\s?([ap])m/i.exec(text);
  if (!match) return undefined;
  const [, month, day, year, hour, minute, half] = match;
  const time = month
    ? new Date(Number(year), MONTHS.indexOf(month.toLowerCase()), Number(day))
    : new Date(now);
  // The seconds are not shown, so wait out the minute.
  time.setHours((Number(hour) % 12) + (half?.toLowerCase() === 'p' ? 12 : 0), Number(minute) + 1, 0, 0);
  // A time just gone has passed; one long gone is tomorrow's.
  if (!month && time.getTime() < now - 3_600_000) time.setDate(time.getDate() + 1);
  return time.getTime();
}

/** `when your monthly cycle ends on 8/24/2026` */
function onDate(text: string, now: number): number | undefined {
  const [, month, day, year] = /ends on (\d+)\/(\d+)\/(\d{4})/.exec(text) ?? [];
  const start = new Date(Number(year), Number(month) - 1, Number(day)).getTime();
  return start > now ? start : undefined;
}
