import type { Reported } from '../../output/findings';
import type { Format } from '../reader';

/** A ruled heading with the place and the rule, then the message, whose mark is its severity. */
export const biome: Format = (found) => {
  let heading: Pick<Reported, 'file' | 'line' | 'column' | 'code'> | undefined;
  return {
    claims(text) {
      if (!heading || text === '') return false;
      const [, mark = '', message] = /^ {2}([×✖!⚠]) (.*)$/.exec(text) ?? [];
      if (message) {
        const severity = '!⚠'.includes(mark) ? 'warning' : 'error';
        const stoppedAt = heading.code === 'parse' && 'syntax';
        found.diagnostic({ ...heading, severity, message, stage: 'biome', stoppedAt });
      }
      heading = undefined;
      return message !== undefined;
    },
    rules: [
      [
        /^(\S.*?\.\w+)(?::(\d+):(\d+))? ([a-z][\w/]*)(?: +FIXABLE)? +━+$/,
        (file, line, column, code) => (heading = { file, line, column, code }),
      ],
      [/^Diagnostics not shown: \d+\.$/, () => (found.isCapped = true)],
    ],
  };
};
