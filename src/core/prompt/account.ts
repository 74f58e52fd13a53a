import { maskSecrets } from '../process/secrets';
import { BREAK, disarm } from '../text/inert';
import { headBytes, plain, tailBytes } from '../text/plain';

const NAMES = 'promise|blocked|tests-changed|tests-first|untestable|lesson|gap';
/** What a tag holds has a place of its own in every view. */
const TAG = new RegExp(`[*\`]{0,3}<(${NAMES})>(?:(?!<\\1>)[^])*?</\\1>[*\`]{0,3}|</?(?:${NAMES})>`, 'gi');

/** A custom agent's last message is all that it printed, so most of the room goes to the end. */
const BYTES = { start: 1000, end: 2000 };
const GAP = '\n…\n';

const HEADING = "The agent's own account, which nothing has checked:";

/** What the agent says that it did: its last message, bounded and without the tags. */
export function readAccount(message: string): string {
  const text = maskSecrets(plain(message))
    .replace(TAG, '')
    .replace(/(?<![ \t])[ \t]+$/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  if (Buffer.byteLength(text) <= BYTES.start + BYTES.end + Buffer.byteLength(GAP)) return text;
  return headBytes(text, BYTES.start).trimEnd() + GAP + tailBytes(text, BYTES.end);
}

/** The account as a commit's body: a quotation, in lines short enough for a commit-message hook. */
export function quoteAccount(account: string): string[] {
  const lines = account.split('\n').flatMap((line) => line.match(/ {0,8}\S.{0,80}(?= |$)|\S{1,48}/gu) ?? '');
  return [HEADING, '', ...lines.map((line) => `> ${disarm(line).replace(/^ (?=\S)/, '')}`.trimEnd()), ''];
}

/** The account that a commit's message quotes. */
export const unquoteAccount = (message: string): string =>
  (message.match(/^>.*/gm) ?? []).map((line) => line.slice(2).replaceAll(BREAK, '')).join('\n');
