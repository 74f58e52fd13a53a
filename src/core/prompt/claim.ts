import { plain } from '../text/plain';

/** What the agent says about its own work. */
export interface Claim {
  promised: boolean;
  blocked?: string;
  testsChanged?: string;
  lessons?: string[];
  /** Why its work is tests that fail. */
  testsFirst?: string;
  /** It crashed, ran out of time, or said that it is not finished. */
  brokeOff?: boolean;
}

const FENCE = /^[ \t]*(`{3,}|~{3,})[^`\n]*\n[^]*?(?:^[ \t]*\1[`~]*[ \t]*$|(?![^]))/gm;
const CODE_SPAN = /(?<!`)(`+)[^`\n]+\1/g;
const BLOCK_QUOTE = /^[ \t]*>.*/gm;
const OPEN_QUOTE = /["'“‘「『«~][\s*_]*$/;
const SENTENCE_END = /[.!?](?=[\s*_]|$)|[。！？]/;

/** Words that lead into a tag and so speak of it: "I cannot output", "so no", "when the tests pass:". */
const NOT_MEANT = [
  /(\b(not|never|cannot|unable|without|instead|until|unless|before|will|would|should|shall|must|ought|going to|needs? to|asks?|asked|told|refuse|too early|premature)|n['’]t|['’]ll)\b[^,;]*\b(output|emit|print|say|writ|giv|claim|promis|declar|send|repl|respond|answer|end|finish|signal|mark|includ|us(e|ing)\b)[^,;]*$/i,
  /\b(no|not|not yet|never|without|withhold(ing)?|instead of|be|says|expects)[\s*_:]*$/i,
  /^\W*(once|when|if|until|unless|after|as soon as|later|next|then|to ?do)\b/i,
  /(出力|宣言|約束|完了|言え|言い|書け|書き|出せ|出し)[^、]{0,8}(ません|ない|ず)|まだ|未完|次回|予定|(たら|れば|なら|場合[はに]?|後[でに])[\s*_:：、]*$/,
];
/** The same, for the words that follow a tag on its line. */
const TAKEN_BACK =
  /^[\s*_]*(?:[はをがとのも]|\?|(?:is|was|will|would|should|must|can|cannot|can['’]t|means|only|once|when|if|until|tag|not|isn['’]t|won['’]t)\b)/i;

const NOT_FINISHED =
  /(\bnot|n['’]t|\bnever|\bunable to)\s+(yet\s+|fully\s+|quite\s+|been\s+|able to\s+|manage to\s+)*(finish(ed)?|done|completed?|there yet)\b|\b(unfinished|incomplete|partial(ly)?|half[- ]?(way|done)|work in progress|ran out of|still (needs?|ha(s|ve) to|to do|working|missing)|remains? to|left to do|next iteration|more work)\b|未完|途中|まだ|残って|残りの|(完了|終わ)[^。\n]{0,6}(ません|いない)/i;

const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim();
const blank = (text: string): string => text.replace(/[^\n]/g, '\0');

/** The message without a copy of the prompt, which an agent may print whole or in part. */
export function withoutEcho(message: string, prompt: string): string {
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

function leadsIntoMention(lead: string): boolean {
  const sentence = lead.slice(-400).split(SENTENCE_END).at(-1) ?? '';
  return NOT_MEANT.some((pattern) => pattern.test(sentence));
}

/** Whether a tag between `before` and `after` is said, rather than spoken of. */
function isSaid(before: string, after: string): boolean {
  const lead = before.slice(before.lastIndexOf('\n') + 1).replace(/^.*<\/[\w-]+>/, '');
  const [rest = ''] = after.split('\n', 1);
  if (OPEN_QUOTE.test(lead) && /^[\s*_.]*["'”’」』»~]/.test(rest)) return false;
  if (/^[\s*_#]*$/.test(lead)) {
    const introduction = /[^\n]*[:：](?=\s*$)/.exec(before.slice(-400).replace(/[*_#]/g, ''))?.[0] ?? '';
    return !TAKEN_BACK.test(rest) && !leadsIntoMention(introduction);
  }
  const isLast = !/[\p{L}\p{N}?]/u.test(after.replace(/<([\w-]+)>[^]*?<\/\1>/g, ''));
  return isLast && !leadsIntoMention(lead);
}

/** What stands inside each `<name>` tag that the message says in its own voice. */
export function saidTags(message: string, name: string, isMeant = isSaid): string[] {
  const prose = message.replace(FENCE, blank).replace(BLOCK_QUOTE, blank).replace(CODE_SPAN, blank);
  return [...prose.matchAll(new RegExp(`<${name}>((?:(?!<${name}>)[^])*?)</${name}>`, 'dgi'))]
    .filter(({ 0: tag, index }) => isMeant(prose.slice(0, index), prose.slice(index + tag.length)))
    .map(({ indices }) => message.slice(...(indices?.[1] ?? [0, 0])).trim());
}

const saysSomething = (text: string): boolean => !/^(none|no|n\/a|why|…|なし|)\.?$/i.test(text);

/** What an agent says in each `<name>` tag, other than that there is nothing to say. */
export const statements = (message: string, name: string, prompt: string, isMeant = isSaid): string[] =>
  saidTags(withoutEcho(plain(message), prompt), name, isMeant).filter(saysSomething);

/** Reads the tags in an agent's last message. `promise` is literal text. */
export function readClaim(message: string, promise: string, prompt: string): Claim {
  const own = withoutEcho(plain(message), prompt);
  const [blocked, testsChanged, testsFirst] = ['blocked', 'tests-changed', 'tests-first'].map((tag) =>
    saidTags(own, tag).findLast(saysSomething),
  );
  const lessons = statements(message, 'lesson', prompt).slice(0, 5);
  const promised = saidTags(own, 'promise').some((text) => squeeze(text) === squeeze(plain(promise)));
  // Whoever speaks of the promise without giving it is withholding it.
  const brokeOff = !promised && (/<promise>/i.test(own) || NOT_FINISHED.test(own));
  return {
    promised,
    ...(lessons.length > 0 && { lessons }),
    ...(blocked && { blocked }),
    ...(testsChanged && { testsChanged }),
    ...(testsFirst && { testsFirst }),
    ...(brokeOff && { brokeOff }),
  };
}
