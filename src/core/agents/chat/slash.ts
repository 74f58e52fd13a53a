import { t } from '@vscode/l10n';
import { count, LOOP_OPTIONS } from '../../config/options';
import { readOptions } from '../../config/typed-options';
import { RalphError } from '../../error';
import { typedWords } from '../../text/typed-line';

export interface Slash {
  prompt: string;
  maxIterations?: number;
  promise?: string;
  verify: string[];
}

const OPTIONS = {
  completionPromise: LOOP_OPTIONS.completionPromise,
  verify: LOOP_OPTIONS.verify,
  // Other plugins write 0 for no cap, which gets the default one.
  maxIterations: {
    ...LOOP_OPTIONS.maxIterations,
    parse: (text: string, flag: string) => (/^[0０]+$/.test(text) ? 0 : count(text, flag)),
  },
};

/** Reads what follows `/ralph-loop`. All that is no option is the prompt, as it was typed. */
export function parseSlash(line: string): Slash {
  const words = typedWords(line).map(({ text, start, end }, at, all) => ({
    text,
    typed: line.slice(all[at - 1]?.end ?? 0, end),
    // A prompt is prose, in which `ls -la` and anything in quotes are no options.
    isText: !/^(?:--|[–—−－])/.test(line.slice(start, end)),
  }));
  const { options, positionals } = readOptions(words, OPTIONS, '');
  const prompt = positionals
    .map(({ text, typed }) => (positionals.length === 1 ? text : typed))
    .join('')
    .trim();
  if (!prompt) throw new RalphError('usage', t`The prompt is empty.`, t`Say what to do, in quotes.`);
  const { maxIterations, completionPromise, verify = [] } = options;
  return {
    prompt,
    maxIterations: maxIterations === 0 ? undefined : maxIterations,
    promise: completionPromise,
    verify,
  };
}
