import { plain } from '../text/plain';

/** What the agent says about its own work. */
export interface Claim {
  promised: boolean;
  blocked?: string;
  testsChanged?: string;
}

const FENCE = /^[ \t]*(`{3,}|~{3,})[^`\n]*\n[^]*?(?:^[ \t]*\1[`~]*[ \t]*$|(?![^]))/gm;
const CODE_SPAN = /(`+)[^`\n]+\1/g;
const BLOCK_QUOTE = /^[ \t]*>.*/gm;
const OPEN_QUOTE = /["'“‘「『«][\s*_]*$/;
const SENTENCE_END = /[.!?](?=[\s*_]|$)|[。！？]/;

/** A sentence that leads into a tag speaks about the tag if it has one of these. */
const NOT_MEANT =
  /\b(not|never|cannot|unable|without|instead|until|unless|once|when|if|before|after|later|will|would|should|shall|must|ought|going to|needs? to|asked|told|said|says|expects?|refuse|withhold\w*|premature|too early|next iteration)\b|n['’]t\b|['’]ll\b|\bno[\s*_]*$|ません|ない|できず|せず|まだ|未完|たら|れば|なら|場合|予定|後で|次回/i;
/** The same, for the words that follow a tag on its line. */
const TAKEN_BACK =
  /^[\s*_]*(?:[はをがとのも]|\?|(?:is|was|will|would|should|must|can|cannot|can['’]t|means|only|once|when|if|until|tag|not|isn['’]t|won['’]t)\b)/i;

const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim();
const blank = (text: string): string => text.replace(/[^\n]/g, '\0');

/** The message without a copy of the prompt, which an agent may print whole or in part. */
function withoutEcho(message: string, prompt: string): string {
  const asked = plain(prompt).split('\n').map(squeeze).filter(Boolean);
  const follows = new Set(asked.slice(1).map((line, at) => `${asked[at] ?? ''}\n${line}`));
  const lines = message.split('\n');
  const said = lines.flatMap((line, at) => (line.trim() ? [{ line: squeeze(line), at }] : []));
  for (const [position, { line, at }] of said.entries()) {
    const inSequence =
      follows.has(`${said[position - 1]?.line ?? ''}\n${line}`) ||
      follows.has(`${line}\n${said[position + 1]?.line ?? ''}`);
    // A prompt may show the tag on a line of its own, and so does an honest answer.
    const isBareTag = /^\W*<([\w-]+)>.*<\/\1>\W*$/.test(line);
    if (inSequence || (asked.includes(line) && !isBareTag)) lines[at] = '';
  }
  return lines.join('\n');
}

/** Whether a tag between `before` and `after` is said, rather than spoken of. */
function isSaid(before: string, after: string): boolean {
  const lead = before.slice(before.lastIndexOf('\n') + 1).replace(/^.*<\/[\w-]+>/, '');
  const [rest = ''] = after.split('\n', 1);
  if (OPEN_QUOTE.test(lead) && /^[\s*_.]*["'”’」』»]/.test(rest)) return false;
  if (/^[\s*_#]*$/.test(lead)) {
    const introduction = /[^\n]*[:：](?=\s*$)/.exec(before.slice(-400).replace(/[*_#]/g, ''))?.[0] ?? '';
    return !TAKEN_BACK.test(rest) && !NOT_MEANT.test(introduction.split(SENTENCE_END).at(-1) ?? '');
  }
  const isLast = !/[\p{L}\p{N}?]/u.test(after.replace(/<([\w-]+)>[^]*?<\/\1>/g, ''));
  return isLast && !NOT_MEANT.test(lead.split(SENTENCE_END).at(-1) ?? '');
}

/** What stands inside each `<name>` tag that the message says in its own voice. */
export function saidTags(message: string, name: string): string[] {
  const prose = message.replace(FENCE, blank).replace(BLOCK_QUOTE, blank).replace(CODE_SPAN, blank);
  return [...prose.matchAll(new RegExp(`<${name}>((?:(?!<${name}>)[^])*?)</${name}>`, 'dgi'))]
    .filter(({ 0: tag, index }) => isSaid(prose.slice(0, index), prose.slice(index + tag.length)))
    .map(({ indices }) => message.slice(...(indices?.[1] ?? [0, 0])).trim());
}

/** Reads the tags in an agent's last message. `promise` is literal text. */
export function readClaim(message: string, promise: string, prompt: string): Claim {
  const own = withoutEcho(plain(message), prompt);
  const blocked = saidTags(own, 'blocked').findLast((why) => !/^(none|no|n\/a|なし|)\.?$/i.test(why));
  const testsChanged = saidTags(own, 'tests-changed').findLast(
    (why) => !/^(none|no|n\/a|why|なし|)\.?$/i.test(why),
  );
  return {
    promised: saidTags(own, 'promise').some((text) => squeeze(text) === squeeze(plain(promise))),
    ...(blocked && { blocked }),
    ...(testsChanged && { testsChanged }),
  };
}
