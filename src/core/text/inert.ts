/** A zero-width space: a reader does not see it, and a pattern does not match across it. */
export const BREAK = '\u200b';

/** Each matches up to the place where a break disarms it. */
const TRIGGERS = [
  /\[(?=(?:skip|no|ci|actions|azp|azure-?pipelines)[ _-][\w -]{1,20}\])/, // [skip ci], [ci skip], [no ci]
  /\bskip-(?=checks:)|\*\*\*NO(?=_CI)/,
  /#(?=\d)|\bGH-(?=\d)|\/(?:issues|pull|merge_requests)\/(?=\d)/, // closes #7, GH-7, or its address
  /(?<![a-z\d])@(?=\w)/, // @name, but no mail address
  /\$(?=\{\{)/,
];
const TRIGGER = new RegExp(TRIGGERS.map(({ source }) => source).join('|'), 'gi');

/** Text that reads the same, and on GitHub and its like skips no CI, closes no issue and mentions nobody. */
export const inert = (text: string): string => text.replace(TRIGGER, `$&${BREAK}`);

const IN_A_BODY = [
  /\bRalph(?=-[A-Z][a-z]+(?:-[A-Z][a-z]+)?:)/, // the loop's trailers
  /\b(?:Co-authored|Signed-off|Reviewed|Acked|Tested)(?=-by:)|\bBREAKING(?=[ -]CHANGE)/,
  /!(?=\[[^\]]{0,999}\][([])|<(?=img|picture|source|video|audio|iframe)/,
];
const BODY_TRIGGER = new RegExp(IN_A_BODY.map(({ source }) => source).join('|'), 'gi');

/** The same for whole lines of a commit or a pull request, where it also passes for no trailer and loads no picture. */
export const disarm = (text: string): string => inert(text).replace(BODY_TRIGGER, `$&${BREAK}`);
